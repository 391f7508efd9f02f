#include "engine/cluster/layout.h"

#include <algorithm>
#include <utility>

#include "engine/config/shares.h"

namespace allot {
namespace {

// A subtree is split between workers only if leaving it whole would load one this far above the mean.
constexpr double kTolerableLoad = 1.1;
constexpr int kMostSplits = 256;

// A queue's expected part of all grants: its guarantee, plus a little so that empty ones spread too.
std::vector<double> expected_loads(const Policy& policy) {
  const Partition nominal{.total = map_lanes<kMaxResourceTypes>([&](std::size_t type) {
                            return type < policy.types.size() ? std::int64_t{1} << 30 : 0;
                          })};
  const Shares shares = compute_shares(policy, {&nominal, 1});
  std::vector<double> loads(policy.queues.size());
  for (auto at = policy.top_down.rbegin(); at != policy.top_down.rend(); ++at) {
    const QueueConfig& queue = policy.queue(*at);
    if (queue.children.empty()) loads[*at] = static_cast<double>(shares.of(*at, 0).guaranteed[kMemory] + 1);
    if (queue.parent != kNoQueue) loads[queue.parent] += loads[*at];
  }
  return loads;
}

// Gives each piece, heaviest first, to the worker with the least so far. Returns the greatest load.
double deal(std::vector<QueueIndex>& pieces, const std::vector<double>& loads, std::vector<double> carried,
            Layout& layout) {
  std::ranges::sort(pieces, {}, [&](QueueIndex piece) { return std::pair(-loads[piece], piece); });
  for (const QueueIndex piece : pieces) {
    const auto lightest = std::ranges::min_element(carried);
    *lightest += loads[piece];
    layout.queues[piece].home = static_cast<unsigned>(lightest - carried.begin());
  }
  return std::ranges::max(carried);
}

void assign_homes(const Policy& policy, std::vector<QueueIndex> pieces, const std::vector<QueueIndex>& kept,
                  Layout& layout) {
  const std::vector<double> loads = expected_loads(policy);
  std::vector<double> carried(layout.workers);
  for (const QueueIndex queue : kept) carried[layout.queues[queue].home] += loads[queue];
  const double tolerable = kTolerableLoad * loads[kRoot] / layout.workers;
  for (int splits = 0; deal(pieces, loads, carried, layout) > tolerable && splits < kMostSplits; ++splits) {
    const auto parent = std::ranges::find_if(pieces, [&](QueueIndex piece) {
      return !policy.queue(piece).leaf && loads[piece] > tolerable - (tolerable / kTolerableLoad);
    });
    if (parent == pieces.end()) return;
    const std::vector<QueueIndex>& children = policy.queue(*parent).children;
    layout.queues[*parent].home = kShared;
    pieces.erase(parent);
    pieces.insert(pieces.end(), children.begin(), children.end());
  }
}

bool is_shared(const Layout& layout, QueueIndex queue) {
  return queue == kNoQueue || layout.queues[queue].home == kShared;
}

// Copies what still holds from `previous`, and deals out the subtrees that are new below shared queues.
void choose_homes(const Policy& policy, const Layout* previous, Layout& layout) {
  std::vector<QueueIndex> pieces;
  std::vector<QueueIndex> kept;
  for (const QueueIndex index : policy.top_down) {
    const QueueConfig& queue = policy.queue(index);
    const bool known = previous != nullptr && index < previous->queues.size() &&
                       previous->queues[index].serial == queue.serial &&
                       !(queue.leaf && is_shared(*previous, index));
    layout.queues[index] = known ? previous->queues[index] : Layout::Queue{.home = 0, .serial = queue.serial};
    if (is_shared(layout, queue.parent) && !is_shared(layout, index))
      (known ? kept : pieces).push_back(index);
  }
  if (layout.workers > 1 && !pieces.empty()) assign_homes(policy, std::move(pieces), kept, layout);
}

// A piece that was split has left its children to be dealt, so everything else follows its parent.
void complete(const Policy& policy, Layout& layout) {
  for (const QueueIndex index : policy.top_down) {
    const QueueIndex parent = policy.queue(index).parent;
    Layout::Queue& queue = layout.queues[index];
    if (!is_shared(layout, parent)) {
      queue.home = layout.queues[parent].home;
    } else if (queue.home != kShared) {
      queue.frontier_slot = static_cast<std::uint32_t>(layout.frontier.size());
      layout.frontier.push_back(index);
    }
    while (queue.home == kShared && queue.accounts.size() < layout.partitions) {
      queue.accounts.push_back(std::make_shared<Account>());
    }
  }
}

}  // namespace

std::shared_ptr<const Layout> make_layout(const Policy& policy, std::size_t partitions, unsigned workers,
                                          const Layout* previous) {
  auto layout = std::make_shared<Layout>();
  layout->workers = workers;
  layout->partitions = partitions;
  layout->queues.resize(policy.queues.size(), {.serial = std::numeric_limits<std::uint64_t>::max()});
  choose_homes(policy, previous, *layout);
  complete(policy, *layout);
  layout->board = std::make_unique<Board>(layout->frontier.size() * partitions, workers, policy.types.size());
  return layout;
}

}  // namespace allot
