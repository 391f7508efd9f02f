#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "allot/scheduler.h"
#include "bench/scenario/host_records.h"
#include "bench/scenario/steps.h"

namespace allot::bench {

// One of the scheduler's events, in the scenario's names.
struct Outcome {
  EventKind kind = EventKind::granted;
  std::string app;
  std::string node;
  std::string container;
  Resources size;
  AskKey key;
  Locality locality = Locality::off_switch;
  EndReason reason = EndReason::none;
};

// The host of a scenario. A node's or an application's tag is its index in host(), and the nodes are
// dealt out to the streams in turn.
class Player {
 public:
  static Result<Player> start(const step::Configure& configure, const Options& options);

  // Makes the calls that one step stands for. An error is a refusal.
  Status play(const Action& action);
  // Runs the scheduler, and answers its events, until it is quiet. Reservations come as the net change.
  std::vector<Outcome> settle();

  Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] const HostRecords& host() const { return host_; }

 private:
  Player(Scheduler scheduler, Config config, const Options& options);

  Status apply(const step::Configure& configure);
  Status apply(const step::AddLabel& add);
  Status apply(const step::Wait& wait);
  Status apply(const step::Restart& restart);
  static Status apply(const step::Report& report);
  static Status apply(const step::Unsupported& unsupported);

  Status apply(const step::AddNode& add);
  Status apply(const step::ResizeNode& resize);
  Status apply(const step::RelabelNode& relabel);
  Status apply(const step::DrainNode& drain);
  Status apply(const step::RemoveNode& remove);
  Status apply(const step::Beat& beat);

  Status apply(const step::Submit& submit);
  Status apply(const step::Ask& ask);
  Status apply(const step::Blacklist& change);
  Status apply(const step::Move& move);
  Status apply(const step::SetPriority& change);
  Status apply(const step::NewAttempt& attempt);
  Status apply(const step::Finish& finish);
  Status apply(const step::Release& release);

  void answer(const Event& event, std::vector<Outcome>& outcomes);
  Outcome record_grant(const Event& grant);
  Outcome record_end(const Event& end);
  void add_reservation_changes(const std::map<std::uint64_t, HostReservation>& before,
                               std::vector<Outcome>& outcomes) const;
  void finish_app(HostApp& app);
  void forget_node(HostNode& node);

  Result<HostNode*> node_named(const std::string& name);
  Result<HostApp*> app_named(const std::string& name);
  [[nodiscard]] std::optional<ContainerRef> container_named(const std::string& name) const;
  Result<Resources> resources_of(const Counts& amounts) const;

  Scheduler scheduler_;
  Options options_;
  HostRecords host_;
  std::unordered_map<std::string, std::uint64_t> node_tags_;  // Live nodes only.
  std::unordered_map<std::string, std::uint64_t> app_tags_;   // A name stays taken.
  std::unordered_map<std::string, ContainerId> container_ids_;
  std::unordered_map<std::string, Names> groups_;  // A user keeps the groups that a submit last named.
  std::map<std::uint64_t, HostReservation> reported_reservations_;
  std::uint64_t reservations_made_ = 0;
};

}  // namespace allot::bench
