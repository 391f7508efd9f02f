// From the leaves' readings to a report on every queue.

#include "engine/metrics/queue_metrics.h"

#include <algorithm>
#include <utility>

#include "engine/metrics/pending.h"

namespace allot {
namespace {

void add_child(const QueueReport& child, QueueReport& parent) {
  for (std::size_t partition = 0; partition < parent.partitions.size(); ++partition) {
    const PartitionMetrics& part = child.partitions[partition];
    PartitionMetrics& sum = parent.partitions[partition];
    sum.allocated += part.allocated;
    sum.reserved += part.reserved;
    add_pending(sum.pending, part.pending);
    sum.am_used += part.am_used;
    sum.containers += part.containers;
    sum.reserved_containers += part.reserved_containers;
    sum.pending_containers += part.pending_containers;
  }
  parent.active_apps += child.active_apps;
  parent.waiting_apps += child.waiting_apps;
  parent.oldest_wait = std::max(parent.oldest_wait, child.oldest_wait);
}

void add_share(const Calculator& calculator, const Partition& partition, const Share& share,
               PartitionMetrics& metrics) {
  metrics.label = partition.label;
  metrics.guaranteed = share.guaranteed;
  metrics.maximum = share.maximum;
  metrics.available = at_least_zero(share.guaranteed - metrics.used());
  if (!calculator.any_positive(partition.total)) return;
  metrics.used_ratio = calculator.divide(partition.total, metrics.used(), share.ratio_base);
  metrics.reserved_ratio = calculator.divide(partition.total, metrics.reserved, share.ratio_base);
  metrics.absolute_used_ratio = calculator.divide(partition.total, metrics.used(), partition.total);
  metrics.absolute_reserved_ratio = calculator.divide(partition.total, metrics.reserved, partition.total);
}

void describe(const Snapshot& snapshot, QueueIndex index, QueueReport& report) {
  const QueueConfig& queue = snapshot.policy->queue(index);
  report.path = queue.path;
  report.leaf = queue.leaf;
  report.stopped = queue.stopped;
  report.max_allocation = queue.max_allocation;
  if (queue.leaf) report.max_apps = snapshot.shares().app_limits[index].per_queue;
  for (PartitionIndex partition = 0; partition < report.partitions.size(); ++partition) {
    PartitionMetrics& metrics = report.partitions[partition];
    add_share(snapshot.policy->calculator, snapshot.partitions[partition],
              snapshot.shares().of(index, partition), metrics);
    report.allocated += metrics.allocated;
    add_pending(report.pending, metrics.pending);
    report.available += metrics.available;
    report.containers += metrics.containers;
  }
}

}  // namespace

std::vector<QueueReport> report_queues(const Snapshot& snapshot, std::vector<LeafReading> leaves) {
  const Policy& policy = *snapshot.policy;
  std::vector<QueueReport> by_index(policy.queues.size());
  for (LeafReading& leaf : leaves) {
    const bool remains = leaf.index < by_index.size() && policy.queues[leaf.index] &&
                         policy.queue(leaf.index).serial == leaf.serial;
    if (remains) by_index[leaf.index] = std::move(leaf.report);
  }
  for (const QueueIndex index : policy.top_down)
    by_index[index].partitions.resize(snapshot.partitions.size());

  std::vector<QueueReport> reports(policy.top_down.size());
  for (std::size_t at = reports.size(); at-- > 0;) {
    const QueueIndex index = policy.top_down[at];
    describe(snapshot, index, by_index[index]);
    if (index != kRoot) add_child(by_index[index], by_index[policy.queue(index).parent]);
    reports[at] = std::move(by_index[index]);
  }
  return reports;
}

}  // namespace allot
