// Getting an application into a leaf.

#include <memory>

#include "actors/admission/admission.h"
#include "actors/worker/worker.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

// A recovered application goes back to its leaf if that exists: a move or a reload may have overtaken
// the mapping rules and ACLs that first placed it.
Result<Route> route_for(const Hub& hub, const Policy& policy, const Submitter& who, bool recovered) {
  if (recovered) {
    if (const Result<QueueIndex> named = policy.find(who.queue); named && policy.queue(*named).leaf)
      return Route{*named};
  }
  return route(policy, who, hub.snapshot()->partitions);
}

}  // namespace

struct Admission::Terms {
  int priority = 0;
  const Resources* master_size = nullptr;
  PartitionIndex partition = kDefaultPartition;
};

Result<AppId> Admission::submit(const AppSpec& spec) {
  const AppId id{last_id_.value + 1};
  ALLOT_TRY(admit(id, spec, false));
  return last_id_ = id;
}

Status Admission::admit(AppId id, const AppSpec& spec, bool recovered) {
  if (spec.user.empty()) return invalid("an application needs a user");
  if (spec.stream >= hub_.options().streams) return invalid("there is no stream {}", spec.stream);
  if (records_.size() >= (1U << kAppSlotBits) / 2)
    return fail(ErrorCode::limit, "the scheduler is at its limit of {} applications", records_.size());
  const Submitter who{spec.user, spec.groups, spec.name, spec.queue, spec.workflow};
  const Result<Route> routed = route_for(hub_, *policy_, who, recovered);
  ALLOT_TRY(routed);
  const PolicyPtr policy = routed->grown ? routed->grown : policy_;
  const Result<Terms> terms = terms_for(*policy, routed->leaf, spec, who);
  ALLOT_TRY(terms);
  if (!recovered) {
    ALLOT_TRY(check_room(policy, routed->leaf, spec.user));
    ALLOT_TRY(counts_.check_cluster_room(*policy));
    ALLOT_TRY(hub_.check_stream(spec.stream));
  }

  if (routed->grown) install(policy);
  Record& record = records_[id.value];
  record.seat = {id, routed->leaf, spec.user};
  record.app = std::make_shared<App>();
  record.label = spec.label;
  record.groups = spec.groups;
  record.seat.running = !recovering_ && counts_.may_run(*policy_, record.seat);
  record.last_call = hub_.now();
  if (terms->master_size != nullptr) record.asked_in.push_back(terms->partition);
  if (const std::optional<Duration> lifetime = app_lifetime(policy_->queue(routed->leaf), spec.lifetime)) {
    record.deadline = hub_.now() + std::min(*lifetime, Duration::max() - hub_.now());
    deadlines_.emplace(*record.deadline, id);
  }
  Destination destination = seat_in(record, routed->leaf);

  App& app = *record.app;
  app.facts.id = id;
  app.facts.tag = spec.tag;
  app.facts.home.store(record.worker | AppFacts::kInTransit, std::memory_order_relaxed);
  app.facts.stream = spec.stream;
  app.facts.master_size = terms->master_size;
  app.facts.master_asks_in = terms->partition;
  app.facts.submitted_to = spec.label ? terms->partition : kDefaultPartition;
  app.facts.user_name = spec.user;
  app.facts.name = spec.name;
  app.priority = terms->priority;
  app.master_partition = terms->master_size == nullptr ? kDefaultPartition : terms->partition;
  app.master_charge = terms->master_size == nullptr ? policy_->calculator.minimum() : *terms->master_size;

  AppErrand arrive = [destination = std::move(destination), running = record.seat.running, recovered](
                         Worker& worker, App& joining) mutable {
    join_leaf(worker, joining, std::move(destination));
    if (running) joining.leaf->start(joining);
    if (!recovered) joining.leaf->ask_for_master(joining);
  };
  outbox_.to(record.worker)
      .errands.emplace_back([app = record.app, arrive = std::move(arrive)](Worker& worker) mutable {
        worker.apps().receive(app, std::move(arrive));
      });
  return {};
}

Result<Admission::Terms> Admission::terms_for(const Policy& policy, QueueIndex leaf, const AppSpec& spec,
                                              const Submitter& who) {
  const AskChecker::Asker asker{policy, policy.queue(leaf), spec.label, recovering_};
  const Result<int> priority = app_priority(policy, leaf, who, spec.priority);
  ALLOT_TRY(priority);
  const Result<PartitionIndex> partition = asks_.partition_for(asker, std::nullopt);
  // Without a master the label is not needed until an ask relies on it.
  if (!spec.master) return Terms{*priority, nullptr, partition ? *partition : kDefaultPartition};
  ALLOT_TRY(partition);
  const Result<const Resources*> size = asks_.container_size(asker, *spec.master);
  ALLOT_TRY(size);
  return Terms{*priority, *size, *partition};
}

Status Admission::check_room(const PolicyPtr& policy, QueueIndex leaf, const std::string& user) const {
  const SnapshotPtr snapshot = hub_.snapshot();
  const AppLimits limits = policy == snapshot->policy
                               ? snapshot->shares().app_limits[leaf]
                               : compute_shares(*policy, snapshot->partitions).app_limits[leaf];
  return counts_.check_room(*policy, limits, leaf, user);
}

Destination Admission::seat_in(Record& record, QueueIndex leaf) {
  record.seat.leaf = leaf;
  record.worker = hub_.snapshot()->layout->queues[leaf].home;
  counts_.add(*policy_, record.seat);
  idle_since_.erase(policy_->queue(leaf).serial);
  return {leaf, record.worker, counts_.tenancy(leaf)};
}

Status Admission::move(AppId id, std::string_view queue) {
  const Result<Record*> found = find(id);
  ALLOT_TRY(found);
  Record& record = **found;
  const Result<QueueIndex> leaf = policy_->find(queue);
  ALLOT_TRY(leaf);
  const QueueConfig& target = policy_->queue(*leaf);
  if (!target.leaf) return invalid("queue {} is not a leaf", target.path);
  ALLOT_TRY(check_room(policy_, *leaf, record.seat.user));
  ALLOT_TRY(hub_.check_stream(record.app->facts.stream));
  for (const PartitionIndex partition : record.asked_in) {
    const std::string label = hub_.snapshot()->partitions[partition].label;
    if (!label.empty() && !target.can_access(label)) {
      return fail(ErrorCode::denied, "queue {} cannot access label {}, which the application has asked for",
                  target.path, label);
    }
  }

  counts_.remove(*policy_, record.seat);
  const Record from{.app = record.app, .worker = record.worker};
  send(from, [destination = seat_in(record, *leaf)](Worker& worker, App& app) mutable {
    move_app(worker, app, std::move(destination));
  });
  promote();
  return {};
}

}  // namespace allot
