#include "bench/simulation/router.h"

#include <algorithm>

#include "engine/support/errors.h"

namespace allot::bench {
namespace {

// So small that a leaf with no guarantee is chosen only if no other can run the job.
constexpr double kLeastWeight = 1e-9;

}  // namespace

Router::Router(Cluster& cluster) : memory_only_(cluster.counts_memory_only()) {
  for (const QueueReport& queue : cluster.scheduler().queues()) {
    if (!queue.leaf) continue;
    const PartitionMetrics& metrics = queue.partitions.front();
    const Size maximum = cluster.size_of(metrics.maximum);
    Size largest = cluster.size_of(queue.max_allocation);
    for (std::size_t type = 0; type < kTraceResources; ++type)
      largest[type] = std::min(largest[type], maximum[type]);
    leaves_.push_back({.path = queue.path,
                       .open = !queue.stopped && queue.max_apps > 0,
                       .largest_task = largest,
                       .weight = std::max(kLeastWeight, static_cast<double>(metrics.guaranteed[kMemory]))});
  }
}

bool Router::can_run(const Leaf& leaf, const Size& size) const {
  if (!leaf.open || leaf.largest_task[kMemory] == 0) return false;
  return memory_only_ ? size[kMemory] <= leaf.largest_task[kMemory] : fits_in(size, leaf.largest_task);
}

Status Router::check(const std::string& path, const Size& size) const {
  const auto leaf = std::ranges::find(leaves_, path, &Leaf::path);
  if (leaf == leaves_.end() || can_run(*leaf, size)) return {};
  return invalid("the maximum capacity and maximum allocation of {} allow {}, not {}", path,
                 describe(leaf->largest_task), describe(size));
}

Result<std::string> Router::choose(const Size& size, std::span<const std::string> excluded) {
  // Sainte-Laguë's rule, which keeps every prefix of the trace in proportion.
  const auto load = [](const Leaf& leaf) { return (static_cast<double>(leaf.chosen) + 0.5) / leaf.weight; };
  Leaf* best = nullptr;
  for (Leaf& leaf : leaves_) {
    if (!can_run(leaf, size) || std::ranges::find(excluded, leaf.path) != excluded.end()) continue;
    if (best == nullptr || load(leaf) < load(*best)) best = &leaf;
  }
  if (best == nullptr) {
    return invalid("no leaf both admits applications and has a maximum capacity and maximum allocation of {}",
                   describe(size));
  }
  ++best->chosen;
  return best->path;
}

}  // namespace allot::bench
