#pragma once

#include <memory>
#include <vector>

#include "engine/cluster/snapshot.h"
#include "engine/tree/level.h"

namespace allot {

// One worker's view of the queues: its own subtrees exactly, the top of each other worker's subtree as
// last posted, and the shared queues above as the sums of those. Only that worker may call it.
class QueueTree {
 public:
  explicit QueueTree(unsigned worker) : worker_(worker) {}

  // Usage outlives snapshots. Leaves come back closed, for their owners to open.
  void adopt(SnapshotPtr snapshot);
  // Takes in what other workers have posted.
  void read_board();
  // Posts what has changed here, and settles the leases.
  void publish();

  [[nodiscard]] const Snapshot& snapshot() const { return *snapshot_; }
  [[nodiscard]] const Calculator& calculator() const { return calculator_; }
  [[nodiscard]] const Resources& cluster_total() const { return cluster_total_; }
  [[nodiscard]] const Resources& total(PartitionIndex partition) const {
    return partitions_[partition].total;
  }
  [[nodiscard]] bool lends(PartitionIndex partition) const { return !partitions_[partition].exclusive; }
  [[nodiscard]] bool sees(QueueIndex queue) const {
    return queue < queues_.size() && !queues_[queue].levels.empty();
  }
  [[nodiscard]] Level& level(QueueIndex queue, PartitionIndex partition) const {
    return *queues_[queue].levels[partition];
  }
  [[nodiscard]] Level& root(PartitionIndex partition) const { return *roots_[partition]; }

  // Whether every maximum from `leaf` up has room for `amount`. If so, it is secured until the turn ends.
  template <std::size_t N>
  bool secure(Level& leaf, const Amount<N>& amount, Pass pass) {
    for (Level* level = &leaf; level != nullptr; level = level->parent) {
      const Resources& maximum = pass == Pass::own ? level->maximum : total(leaf.partition);
      const bool fits = level->lease ? level->lease->secure(calculator_, amount, maximum, pass == Pass::own)
                                     : calculator_.fits(level->used.as<N>() + amount, maximum.as<N>());
      if (!fits) return false;
    }
    return true;
  }

  // Changes usage from `leaf` up, by an amount of either sign, whatever the maxima.
  template <std::size_t N>
  void charge(Level& leaf, const Amount<N>& change) {
    for (Level* level = &leaf; level != nullptr; level = level->parent) {
      level->used += change;
      if (level->lease) level->lease->record(change);
      touch(*level);
      reorder<N>(*level);
    }
  }

  void mark_reserved(Level& leaf, const Resources& change);
  void set_open(Level& level, Pass pass, bool open);

  // The most that `level` may use as its ancestors leave it, with nothing withheld by siblings.
  [[nodiscard]] Resources inherited_limit(const Level& level) const;

 private:
  struct Queue {
    std::uint64_t serial = 0;
    std::vector<std::unique_ptr<Level>> levels;  // By partition. Empty inside other workers' subtrees.
  };

  template <std::size_t N>
  void reorder(Level& level) {
    if (level.parent == nullptr) return;
    const float ratio =
        calculator_.divide(total(level.partition).as<N>(), level.used.as<N>(), level.ratio_base);
    level.key = level.key_parts.with_ratio(ratio);
    for (const Pass pass : kPasses) {
      if (level.is_open(pass))
        level.parent->children(pass).side_of(level).set(tie_rank(level.key), level.key);
    }
  }

  void touch(Level& level) {
    if (!level.posts || level.unposted) return;
    level.unposted = true;
    unposted_.push_back(&level);
  }

  void configure(QueueIndex index);
  void configure(Level& level, const QueueConfig& queue);
  void link_children(Level& parent);
  void take_notice(Level& level, const Notice& notice);

  unsigned worker_;
  SnapshotPtr snapshot_;
  Calculator calculator_;
  Resources cluster_total_;
  const Partition* partitions_ = nullptr;
  std::vector<Queue> queues_;
  std::vector<Level*> roots_;
  std::vector<Level*> unposted_;
  std::vector<Lease*> leases_;
};

}  // namespace allot
