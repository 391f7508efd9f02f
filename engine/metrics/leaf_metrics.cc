// What a worker reads from its own leaves.

#include <algorithm>

#include "engine/metrics/pending.h"
#include "engine/metrics/queue_metrics.h"

namespace allot {
namespace {

bool is_live(const App& app) { return app.state != AppState::finished && app.state != AppState::retired; }

Resources limit_of(const Leaf& leaf, const User& user, PartitionIndex partition) {
  return weighted(leaf.tree().calculator(), leaf.users().limit<kMaxResourceTypes>(partition, Pass::own),
                  user.weight);
}

void add_app(const App& app, Duration now, UserReport& user, QueueReport& queue) {
  if (is_live(app)) ++(app.state == AppState::active ? user.active_apps : user.waiting_apps);
  for (const auto& [key, ask] : app.open_asks) {
    add_pending(user.partitions[ask.partition].pending, pending_of(ask));
    queue.partitions[ask.partition].pending_containers += ask.count;
    user.oldest_wait = std::max(user.oldest_wait, now - ask.waiting_since);
  }
  app.reservations.for_each([&](Slot, const Reservation& held) {
    user.partitions[held.node->partition].reserved += *held.size;
    ++queue.partitions[held.node->partition].reserved_containers;
  });
}

void add_user(const Leaf& leaf, const User& user, Duration now, QueueReport& queue) {
  UserReport& report = queue.users.emplace_back();
  report.user = user.name;
  report.partitions.resize(queue.partitions.size());
  user.apps.for_each([&](Slot, const App* app) { add_app(*app, now, report, queue); });
  for (PartitionIndex partition = 0; partition < queue.partitions.size(); ++partition) {
    const UserLane& lane = user.lanes[partition];
    UserPartitionMetrics& metrics = report.partitions[partition];
    metrics.label = leaf.tree().snapshot().partitions[partition].label;
    metrics.allocated = lane.used - metrics.reserved;
    metrics.limit = limit_of(leaf, user, partition);
    metrics.available = at_least_zero(metrics.limit - lane.used);
    metrics.am_used = lane.master_used;
    metrics.containers = lane.containers;
    queue.partitions[partition].containers += lane.containers;
    add_pending(queue.partitions[partition].pending, metrics.pending);
  }
  queue.active_apps += report.active_apps;
  queue.waiting_apps += report.waiting_apps;
  queue.oldest_wait = std::max(queue.oldest_wait, report.oldest_wait);
}

QueueReport read_leaf(const Leaf& leaf, Duration now) {
  QueueReport report;
  report.partitions.resize(leaf.tree().snapshot().partitions.size());
  for (PartitionIndex partition = 0; partition < report.partitions.size(); ++partition) {
    PartitionMetrics& metrics = report.partitions[partition];
    metrics.reserved = leaf.level(partition).reserved;
    metrics.allocated = leaf.level(partition).used - metrics.reserved;
    metrics.am_used = leaf.gate().used(partition);
    metrics.am_limit = leaf.gate().limit(partition);
  }
  leaf.users().all().for_each([&](Slot, const auto& user) { add_user(leaf, *user, now, report); });
  std::ranges::sort(report.users, {}, &UserReport::user);
  return report;
}

// What it could still get: the least that its user, its queue and the partition have left.
Resources headroom(const App& app, PartitionIndex partition) {
  const QueueTree& tree = app.leaf->tree();
  const Level& level = app.leaf->level(partition);
  const Resources ceiling =
      partition == kDefaultPartition ? lane_min(level.maximum, tree.inherited_limit(level)) : level.maximum;
  const Resources room = lane_min(limit_of(*app.leaf, *app.user, partition) - app.user->lanes[partition].used,
                                  ceiling - level.used);
  const Resources free = tree.total(partition) - tree.root(partition).used;
  return at_least_zero(
      tree.calculator().min(tree.total(partition), free, tree.calculator().round_down(at_least_zero(room))));
}

}  // namespace

std::vector<LeafReading> read_leaves(const Shard& shard) {
  std::vector<LeafReading> readings;
  shard.for_each_leaf([&](const Leaf& leaf) {
    readings.push_back({leaf.index(), leaf.config().serial, read_leaf(leaf, shard.now())});
  });
  return readings;
}

AppReport report_app(const App& app) {
  AppReport report{app.facts.id,
                   app.facts.tag,
                   app.facts.name,
                   app.facts.user_name,
                   app.leaf->config().path,
                   app.priority,
                   app.state == AppState::active};
  report.containers = app.holdings.size();
  app.holdings.for_each([&](Slot, const Holding& holding) { report.allocated += *holding.size; });
  for (const Resources& reserved : app.reserved_in) report.reserved += reserved;
  for (const auto& [key, ask] : app.open_asks) add_pending(report.pending, pending_of(ask));
  for (PartitionIndex partition = 0; partition < app.open_asks_in.size(); ++partition) {
    if (app.asks_in(partition)) report.headroom += headroom(app, partition);
  }
  if (app.open_asks.empty()) report.headroom = headroom(app, app.facts.master_asks_in);
  return report;
}

}  // namespace allot
