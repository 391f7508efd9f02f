#include "engine/shard.h"

#include <utility>

#include "engine/placement/descent.h"

namespace allot {

Shard::Shard(unsigned worker, SnapshotPtr snapshot) : worker_(worker), context_{QueueTree(worker)} {
  adopt(std::move(snapshot));
}

void Shard::adopt(SnapshotPtr snapshot) {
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
    leaves_[index]->configure(index);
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

void Shard::release(App& app, Slot holding) {
  with_lanes([&]<std::size_t N>() { app.leaf->release<N>(app, holding); });
}

}  // namespace allot
