#include "engine/leaf/app_order.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace allot {

void AppOrdering::configure(const QueueConfig& leaf, std::size_t partitions, const SlotPool<AppPtr>& apps) {
  lanes_.resize(partitions);
  const bool fair = leaf.app_order == AppOrder::fair;
  const bool size_based = fair && leaf.size_based_weight;
  if (fair == fair_ && size_based == size_based_) return;
  fair_ = fair;
  size_based_ = size_based;
  apps.for_each([&](Slot, const AppPtr& app) { place(*app); });
}

// In 39 bits. A double's top bits order like the double, and are exact up to 512 TB.
std::uint64_t AppOrdering::rank(const App& app) const {
  if (!fair_) return (std::int64_t{1} << 31) - app.priority;
  auto magnitude = static_cast<double>(app.allocated_memory);
  if (size_based_ && magnitude != 0) {
    magnitude /= std::log1p(magnitude + app.pending_memory) / std::numbers::ln2;
  }
  return std::bit_cast<std::uint64_t>(magnitude) >> kAppSlotBits;
}

void AppOrdering::place(App& app) {
  app.key = (((AppKey{rank(app)} << 64U) | app.facts.id.value) << kAppSlotBits) | app.leaf_slot;
  for (PartitionIndex partition = 0; partition < app.open_asks_in.size(); ++partition) {
    if (app.asks_in(partition)) post(app, partition);
  }
}

void AppOrdering::set_aside(App& app, PartitionIndex partition, std::size_t position) {
  std::vector<Entry>& aside = lanes_[partition].aside;
  aside.insert(aside.begin() + static_cast<std::ptrdiff_t>(position),
               {app.key, &app, &*app.open_asks.begin()});
  ++app.times_aside;
  enter(app, partition, kNoApp);
}

void AppOrdering::take_back(App& app, PartitionIndex partition) {
  std::vector<Entry>& aside = lanes_[partition].aside;
  const auto found = std::ranges::find(aside, &app, &Entry::app);
  if (found == aside.end()) return;
  aside.erase(found);
  --app.times_aside;
}

void AppOrdering::forget(App& app) {
  if (std::exchange(app.key_is_stale, false)) std::erase(stale_, &app);
}

}  // namespace allot
