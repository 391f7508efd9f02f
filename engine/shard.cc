#include "engine/shard.h"

#include <utility>

#include "engine/placement/descent.h"

namespace allot {

Shard::Shard(unsigned worker, SnapshotPtr snapshot) : worker_(worker), context_{QueueTree(worker)} {
  adopt(std::move(snapshot));
}

void Shard::adopt(SnapshotPtr snapshot) {
  const bool upheaval = std::exchange(upheavals_, snapshot->upheavals) != snapshot->upheavals;
  context_.tree.adopt(std::move(snapshot));
  const Policy& policy = *tree().snapshot().policy;
  lanes_ = policy.calculator.dominant() ? std::max<std::size_t>(policy.types.size(), 3) : 2;
  leaves_.resize(policy.queues.size());
  for (QueueIndex index = 0; index < leaves_.size(); ++index) {
    // A leaf that goes, or whose index passes to another, is empty: its applications' tenancy sees to that.
    if (!policy.queues[index] || !policy.queue(index).leaf ||
        tree().snapshot().layout->queues[index].home != worker_) {
      leaves_[index].reset();
      continue;
    }
    if (!leaves_[index]) leaves_[index] = std::make_unique<Leaf>(context_);
    leaves_[index]->configure(index, upheaval);
  }
}

template <class Function>
auto Shard::with_lanes(Function function) const {
  if (lanes_ == 2) return function.template operator()<2>();
  if (lanes_ <= 4) return function.template operator()<4>();
  return function.template operator()<kMaxResourceTypes>();
}

std::optional<unsigned> Shard::place(Offer& offer) {
  return with_lanes([&]<std::size_t N>() { return Descent<N>(context_.tree, offer, passed_).run(); });
}

// Each release follows a chain of pointers into cold memory. Taking the chains of several a step at a time
// lets their misses overlap, and warms the cache for the grants that usually follow in the same leaves.
void Shard::release(std::span<const Release> releases) {
  constexpr std::size_t kTogether = 16;
  while (!releases.empty()) {
    const std::span<const Release> some = releases.first(std::min(releases.size(), kTogether));
    releases = releases.subspan(some.size());
    for (const auto& [app, slot] : some) {
      prefetch(&app->holdings[slot]);
      prefetch(app->user, 2);
      prefetch(&app->open_asks, 3);
      app->leaf->prefetch_books();
    }
    for (const auto& [app, slot] : some) {
      prefetch(&app->leaf->level(app->holdings[slot].partition), 2);
      if (!app->open_asks.empty()) prefetch(&*app->open_asks.begin(), 2);
    }
    with_lanes([&]<std::size_t N>() {
      for (const auto& [app, slot] : some) app->leaf->template release<N>(*app, slot);
    });
  }
}

}  // namespace allot
