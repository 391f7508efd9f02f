#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/placement/leaf_visit.h"

namespace allot {

// The container in this slot has ended.
struct Release {
  App* app = nullptr;
  Slot slot = 0;
};

// One worker's part of the queues: all the rules, with no thread of their own. One caller at a time.
class Shard {
 public:
  Shard(unsigned worker, SnapshotPtr snapshot);

  void adopt(SnapshotPtr snapshot);
  void set_time(Duration now) { context_.now = now; }

  // The worker at which the offer goes on, or nothing if it is spent.
  std::optional<unsigned> place(Offer& offer);
  void release(std::span<const Release> releases);

  QueueTree& tree() { return context_.tree; }
  Effects& effects() { return context_.effects; }
  Leaf& leaf(QueueIndex index) { return *leaves_[index]; }
  [[nodiscard]] const QueueTree& tree() const { return context_.tree; }
  [[nodiscard]] const Snapshot& snapshot() const { return context_.tree.snapshot(); }
  [[nodiscard]] Duration now() const { return context_.now; }

  template <class Visit>
  void for_each_leaf(Visit visit) const {
    for (const auto& leaf : leaves_) {
      if (leaf) visit(std::as_const(*leaf));
    }
  }

 private:
  // Calls `function<N>()` with the fewest lanes that the configuration's resource types fit in.
  template <class Function>
  auto with_lanes(Function function) const;

  unsigned worker_;
  std::size_t lanes_ = 0;
  std::uint64_t upheavals_ = 0;
  LeafContext context_;
  PassedOver passed_;
  std::vector<std::unique_ptr<Leaf>> leaves_;  // By queue index.
};

}  // namespace allot
