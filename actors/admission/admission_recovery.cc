// Rebuilding the books from what a host knows.

#include <algorithm>

#include "actors/admission/admission.h"
#include "actors/worker/worker.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

template <class Kind>
Status check_epoch(Id<Kind> id, std::uint16_t epoch) {
  if (id && id.epoch() < epoch) return {};
  return invalid("the id {:#x} is not from an epoch before this scheduler's, which is {}", id.value, epoch);
}

void report_orphan(Outbox& outbox, const NodeFacts& node, ContainerId id) {
  const Event event{.kind = EventKind::orphan, .container = id, .node = node.id, .node_tag = node.tag};
  outbox.to(node.id).errands.emplace_back(
      [event](Worker& worker) { worker.events().emit(stream_of(event.node), event); });
}

}  // namespace

Status Admission::check_recovering() const {
  return recovering_ ? Status() : invalid("the scheduler is not recovering: see Options::recovering");
}

Status Admission::recover_app(AppId id, const AppSpec& spec) {
  ALLOT_TRY(check_recovering());
  ALLOT_TRY(check_epoch(id, hub_.options().epoch));
  if (records_.contains(id.value))
    return fail(ErrorCode::duplicate, "application {:#x} has been recovered already", id.value);
  return admit(id, spec, true);
}

Status Admission::recover_containers(std::span<const RecoveredContainer> containers) {
  ALLOT_TRY(check_recovering());
  const auto counted = [&](const Resources& size) {
    return policy_->calculator.dominant() ? size : Resources{size[kMemory], size[kCores]};
  };
  Resources total = recovered_total_;
  for (const RecoveredContainer& container : containers) {
    if (container.completed) continue;
    ALLOT_TRY(check_epoch(container.id, hub_.options().epoch));
    ALLOT_TRY(nodes_.find(container.node));
    ALLOT_TRY(check_amount(policy_->types, container.size));
    ALLOT_TRY(check_amount(policy_->types, total += container.size));
    ALLOT_TRY(asks_.intern(counted(container.size)));
  }
  recovered_total_ = total;
  for (const RecoveredContainer& container : containers) {
    if (container.completed || !survivor_ids_.insert(container.id.value).second) continue;
    survivors_[container.app].push_back({container.id, *asks_.intern(counted(container.size)), container.key,
                                         container.master, *nodes_.find(container.node)});
  }
  return {};
}

// An application that has containers was running before, so no limit holds it back now.
void Admission::adopt_containers(AppId id, std::vector<Survivor> survivors) {
  for (Survivor& survivor : survivors) {
    auto node = nodes_.find(survivor.node->id);
    survivor.node = node ? *std::move(node) : nullptr;
  }
  std::erase_if(survivors, [](const Survivor& survivor) { return !survivor.node; });
  const Result<Record*> found = find(id);
  if (!found || survivors.empty()) {
    for (const Survivor& survivor : survivors) report_orphan(outbox_, *survivor.node, survivor.id);
    return;
  }
  Record& record = **found;
  counts_.remove(*policy_, record.seat);
  record.seat.running = true;
  counts_.add(*policy_, record.seat);
  send(record, [survivors = std::move(survivors)](Worker& worker, App& app) {
    app.leaf->start_regardless(app);
    adopt_survivors(worker, app, survivors);
  });
}

Status Admission::finish_recovery() {
  ALLOT_TRY(check_recovering());
  for (auto& [id, survivors] : std::exchange(survivors_, {})) adopt_containers(id, std::move(survivors));
  survivor_ids_ = {};
  recovering_ = false;
  promote();
  settle();
  hub_.change_cluster([](ClusterState& cluster) { cluster.recovering = false; });
  for (const AppId id : app_ids()) {
    records_.at(id.value).last_call = hub_.now();
    send(records_.at(id.value), [](Worker&, App& app) {
      if (app.master_serial == 0) app.leaf->ask_for_master(app);
      app.leaf->resume_asking(app);
    });
  }
  for (unsigned worker = 0; worker < hub_.workers(); ++worker) {
    outbox_.to(worker).errands.emplace_back(
        [](Worker& owner) { owner.for_each_node([](NodeActor& node) { node.end_recovery(); }); });
  }
  settle();
  return {};
}

}  // namespace allot
