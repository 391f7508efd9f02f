// Once disturbances stop, every ask that fits must be served. Nothing here reloads or changes a node,
// which would wake a queue that had wrongly gone to sleep.

#include <algorithm>

#include "stress/model/violation.h"
#include "stress/run/episode.h"

namespace allot::stress {
namespace {

// Delay scheduling passes over at most as many offers as there are nodes, and each round makes at least one.
int patience(const Plan& plan) { return (2 * plan.nodes) + 4; }

}  // namespace

void Episode::serve_all_that_fits() {
  for (int idle_rounds = 0; !reports_.apps.empty(); ++idle_rounds) {
    require(idle_rounds < patience(plan_), "application {:x} and {} others starve on an empty cluster",
            reports_.apps.front().id.value, reports_.apps.size() - 1);
    // An ask that fits nowhere may hold up those behind it, as in YARN, so its application goes too.
    for (const AppReport& app : reports_.apps) {
      if (app.pending != Resources{} && can_be_served(model_.apps().at(app.id))) continue;
      hosts_.front().finish(app.id);
      idle_rounds = 0;
    }
    const std::uint64_t before = model_.grants();
    empty_every_node();
    come_to_rest();
    if (model_.grants() > before) idle_rounds = 0;
  }
  empty_every_node();
  come_to_rest();
  require(reports_.queues.front().allocated == Resources{}, "the cluster is not empty at the end");
}

void Episode::empty_every_node() {
  for (NodeSlot& slot : cluster_.nodes) {
    if (hosts_.front().empty_node(slot)) continue;
    scheduler_.settle();
    check_history();
    require(hosts_.front().empty_node(slot), "a heartbeat is refused though nothing is in flight or unread");
  }
}

bool Episode::can_be_served(const Model::App& app) const {
  return !app.shuns_nodes && std::ranges::all_of(app.asks, [&](const auto& entry) {
    const Model::Ask& ask = entry.second;
    return ask.count.most() == 0 || (!ask.picky && fits_somewhere(ask, *app.queue));
  });
}

bool Episode::fits_somewhere(const Model::Ask& ask, const Ceilings::Queue& leaf) const {
  const auto fits = [&](const Resources& room) {
    for (std::size_t type = 0; type < model_.counted_types(); ++type) {
      if (ask.size[type] > room[type]) return false;
    }
    return true;
  };
  // No queue's maximum is above its parent's.
  const QueueReport& queue = *std::ranges::find(reports_.queues, leaf.path, &QueueReport::path);
  const std::string_view label = kLabels[ask.label];
  return std::ranges::any_of(
             queue.partitions,
             [&](const PartitionMetrics& part) { return part.label == label && fits(part.maximum); }) &&
         std::ranges::any_of(reports_.nodes, [&](const NodeReport& node) {
           return node.label == label && !node.draining && fits(node.total);
         });
}

}  // namespace allot::stress
