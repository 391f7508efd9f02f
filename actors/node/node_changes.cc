// A node joining, changing and leaving.

#include <utility>

#include "actors/node/node_actor.h"
#include "actors/worker/worker.h"

namespace allot {
namespace {

// The cluster's size changes once every worker has counted what the node did before, as it does in YARN.
void recount_cluster(Worker& worker, std::shared_ptr<const NodeFacts> before,
                     std::shared_ptr<const NodeFacts> after) {
  worker.after_all_workers([before = std::move(before), after = std::move(after)](Worker& last) {
    last.hub().change_cluster([&](ClusterState& cluster) {
      cluster.partitions[before->partition].total -= before->total;
      if (after) cluster.partitions[after->partition].total += after->total;
      if (!after) --cluster.nodes;
    });
  });
}

}  // namespace

void NodeActor::become(Worker& worker, std::shared_ptr<const NodeFacts> facts) {
  const std::shared_ptr<const NodeFacts> before = std::exchange(facts_, std::move(facts));
  if (!before) {
    id_ = facts_->id;
    tag_ = facts_->tag;
    free_ = facts_->total;
    last_heartbeat_ = worker.shard().now();
    return;
  }
  free_ += facts_->total - before->total;
  const bool relabelled = facts_->partition != before->partition;
  const bool resized = facts_->total != before->total;
  if (relabelled || resized || facts_->draining) give_up_reservation(worker);
  if (relabelled) {
    ++relabels_;
    containers_.for_each([&](const Container& container) { relabel(worker, container); });
  }
  if (relabelled || resized) recount_cluster(worker, before, facts_);
}

void NodeActor::relabel(Worker& worker, const Container& container) const {
  const Grant& grant = container.grant;
  worker.apps().follow(grant.app->shared_from_this(),
                       [slot = grant.slot, serial = grant.serial, relabels = relabels_,
                        partition = facts_->partition](Worker&, App& app) {
                         if (!app.holdings.contains(slot) || app.holdings[slot].serial != serial ||
                             app.holdings[slot].relabels >= relabels)
                           return;
                         app.holdings[slot].relabels = relabels;
                         app.leaf->relabel(app, slot, partition);
                       });
}

void NodeActor::leave(Worker& worker, bool expired) {
  if (expired) emit(worker, EventKind::node_expired);
  containers_.for_each([&](Container& container) { end(worker, container, EndReason::node_lost); });
  give_up_reservation(worker);
  recount_cluster(worker, std::exchange(facts_, nullptr), nullptr);
  id_ = {};
  released_at_ = 0;
  end_recovery();
}

void NodeActor::give_up_reservation(Worker& worker) {
  if (!reservation_.app) return;
  worker.apps().follow(reservation_.app,
                       [slot = reservation_.slot, node = id_, id = reservation_.id](Worker&, App& app) {
                         if (app.has_reservation(slot, node, id)) app.leaf->unreserve(app, slot);
                       });
  set_reservation(worker, {});
}

void NodeActor::adopt(Worker& worker, ContainerId id, const Grant& grant) {
  start(worker, id, grant).launched = true;
  // Taken out first: one that finds the container gone is noted again.
  std::vector<NodeOrder> due;
  std::erase_if(early_orders_, [&](const NodeOrder& order) {
    if (order.subject == id.value) due.push_back(order);
    return order.subject == id.value;
  });
  for (const NodeOrder& order : due) obey(worker, order);
}

}  // namespace allot
