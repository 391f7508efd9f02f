#pragma once

#include <absl/container/btree_set.h>
#include <absl/container/inlined_vector.h>
#include <absl/container/node_hash_map.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "actors/admission/app_counts.h"
#include "actors/admission/ask_checker.h"
#include "actors/outbox.h"
#include "actors/worker/app_errands.h"
#include "actors/worker/app_router.h"
#include "engine/config/routing.h"

namespace allot {

// Owns what spans leaves: routing, application counts, moves and the life of queues. It checks each call
// on the caller's thread and passes it on as an errand. Callers hold the admission lock, which no worker
// ever takes, and post() before they let go of it.
class Admission {
 public:
  explicit Admission(Hub& hub);

  void post() { outbox_.post(); }
  NodeRegistry& nodes() { return nodes_; }
  [[nodiscard]] const Policy& policy() const { return *policy_; }

  // admission_submit.cc
  Result<AppId> submit(const AppSpec& spec);
  Status move(AppId id, std::string_view queue);

  // admission.cc
  Status ask(const AskSpec& spec);
  Status blacklist(AppId id, std::span<const std::string> add, std::span<const std::string> remove);
  Status set_priority(AppId id, int priority);
  Status restart(AppId id, bool keep_containers);
  Status finish(AppId id);
  // Runs `errand` on the application after all earlier calls about it.
  Status visit(AppId id, AppErrand errand);
  [[nodiscard]] std::vector<AppId> app_ids() const;

  // admission_queues.cc
  Status reload(const Config& config);

  // admission_expiry.cc
  void advance(Duration now);

  // admission_recovery.cc
  Status recover_app(AppId id, const AppSpec& spec);
  Status recover_containers(std::span<const RecoveredContainer> containers);
  Status finish_recovery();

 private:
  struct Record {
    Seat seat;
    AppPtr app;
    unsigned worker = 0;  // Where the calls so far will have taken it.
    std::optional<std::string> label;
    std::vector<std::string> groups;
    absl::InlinedVector<PartitionIndex, 2> asked_in;  // A queue that it moves to must have access to these.
    std::optional<Duration> deadline;
    Duration last_call{};
  };
  struct Terms;

  Result<Record*> find(AppId id);
  Result<Record*> find_with_master(AppId id);
  void send(const Record& record, AppErrand errand);
  void promote();
  void settle();
  [[nodiscard]] AskChecker::Asker asker_for(const Record& record) const;

  Status admit(AppId id, const AppSpec& spec, bool recovered);
  Result<Terms> terms_for(const Policy& policy, QueueIndex leaf, const AppSpec& spec, const Submitter& who);
  Status check_room(const PolicyPtr& policy, QueueIndex leaf, const std::string& user) const;
  Destination seat_in(Record& record, QueueIndex leaf);

  void install(PolicyPtr policy);
  [[nodiscard]] Status check_vacated(const Policy& next) const;
  void remove_idle_queues();
  // With managed parents' capacity given to their busy leaves; null if that changes nothing.
  [[nodiscard]] PolicyPtr rebalanced(const Policy& policy) const;

  void expire_app(AppId id);
  void expire_silent_masters(Duration silent_since);
  void expire_on_nodes();

  Status check_recovering() const;
  void adopt_containers(AppId id, std::vector<Survivor> survivors);

  Hub& hub_;
  Outbox outbox_;
  PolicyPtr policy_;
  bool recovering_;
  AppId last_id_;
  NodeRegistry nodes_;
  AskChecker asks_;
  AppCounts counts_;
  absl::node_hash_map<std::uint64_t, Record> records_;  // By id.
  absl::btree_set<std::pair<Duration, AppId>> deadlines_;
  absl::flat_hash_map<std::uint64_t, Duration> idle_since_;  // Created queues, by serial.
  std::map<AppId, std::vector<Survivor>> survivors_;
  Resources recovered_total_;
  absl::flat_hash_set<std::uint64_t> survivor_ids_;
};

}  // namespace allot
