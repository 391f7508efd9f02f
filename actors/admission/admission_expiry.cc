// What the clock ends.

#include <algorithm>

#include "actors/admission/admission.h"
#include "actors/worker/gather.h"

namespace allot {

void Admission::advance(Duration now) {
  const Duration before = hub_.now();
  if (now <= before) return;
  hub_.set_time(now);
  if (recovering_) return;
  while (!deadlines_.empty() && deadlines_.begin()->first <= now) expire_app(deadlines_.begin()->second);
  if (policy_->expiry.master) expire_silent_masters(now - *policy_->expiry.master);
  if (policy_->expiry.node || policy_->expiry.unclaimed_grant) expire_on_nodes();
  const Duration period = std::max(policy_->rebalance_interval, Duration(1));
  if (now / period != before / period) {
    remove_idle_queues();
    if (PolicyPtr next = rebalanced(*policy_)) install(std::move(next));
  }
}

void Admission::expire_app(AppId id) {
  send(records_.at(id.value), [](Worker& worker, App& app) {
    worker.events().emit(app.facts.stream,
                         {.kind = EventKind::app_expired, .app = app.facts.id, .app_tag = app.facts.tag});
  });
  [[maybe_unused]] const Status finished = finish(id);
  assert(finished);
}

void Admission::expire_silent_masters(Duration silent_since) {
  std::vector<AppId> silent;
  for (const auto& [id, record] : records_) {
    const AppFacts& facts = record.app->facts;
    const Duration granted(facts.master_size == nullptr ? 0
                                                        : facts.master_since.load(std::memory_order_relaxed));
    if (granted >= Duration::zero() && std::max(granted, record.last_call) <= silent_since)
      silent.push_back({id});
  }
  std::ranges::sort(silent);
  for (const AppId id : silent) expire_app(id);
}

void Admission::expire_on_nodes() {
  const ExpiryRules& rules = policy_->expiry;
  const Duration now = hub_.now();
  const std::vector<NodeId> silent = gather<NodeId>(hub_, [&](Worker& worker, std::vector<NodeId>& found) {
    worker.for_each_node([&](NodeActor& node) {
      if (rules.unclaimed_grant) node.stop_unclaimed(worker, now - *rules.unclaimed_grant);
      if (rules.node && node.silent_since(now - *rules.node)) found.push_back(node.id());
    });
  });
  for (const NodeId node : silent) {
    // One whose removal is already on its way is not found, which is as well.
    [[maybe_unused]] const Status removed = nodes_.remove(node, true);
  }
}

}  // namespace allot
