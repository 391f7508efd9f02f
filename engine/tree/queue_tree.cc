#include "engine/tree/queue_tree.h"

#include <utility>

#include "engine/tree/limits.h"

namespace allot {

void QueueTree::adopt(SnapshotPtr snapshot) {
  if (snapshot_) {
    publish();
    read_board();
  }
  snapshot_ = std::move(snapshot);
  const Policy& policy = *snapshot_->policy;
  calculator_ = policy.calculator;
  cluster_total_ = snapshot_->total();
  partitions_ = snapshot_->partitions.data();
  leases_.clear();
  queues_.resize(policy.queues.size());
  for (QueueIndex index = 0; index < queues_.size(); ++index) configure(index);
  for (auto at = policy.top_down.rbegin(); at != policy.top_down.rend(); ++at) {
    for (const auto& level : queues_[*at].levels) level->parent = nullptr;
    for (const auto& level : queues_[*at].levels) link_children(*level);
  }
  roots_.clear();
  for (const auto& level : queues_[kRoot].levels) roots_.push_back(level.get());
}

void QueueTree::configure(QueueIndex index) {
  const Layout& layout = *snapshot_->layout;
  const QueueConfig* config = snapshot_->policy->queues[index].get();
  Queue& queue = queues_[index];
  const bool visible =
      config != nullptr && (config->parent == kNoQueue || layout.queues[index].home == worker_ ||
                            layout.queues[config->parent].home == kShared);
  if (!visible || queue.serial != config->serial) queue.levels.clear();
  if (!visible) return;
  queue.serial = config->serial;
  while (queue.levels.size() < layout.partitions) {
    Level& level = *queue.levels.emplace_back(std::make_unique<Level>());
    level.queue = index;
    level.partition = static_cast<PartitionIndex>(queue.levels.size() - 1);
  }
  for (const auto& level : queue.levels) configure(*level, *config);
}

void QueueTree::configure(Level& level, const QueueConfig& queue) {
  const Layout& layout = *snapshot_->layout;
  const Share& share = snapshot_->shares().of(level.queue, level.partition);
  const unsigned home = layout.queues[level.queue].home;
  // A shared parent that became a leaf is empty, whatever its children last posted.
  if (level.lease && home != kShared) level.used = level.reserved = {};
  level.home = home;
  level.foreign = home != worker_ && home != kShared;
  level.posts = home == worker_ && layout.workers > 1 &&
                (queue.parent == kNoQueue || layout.queues[queue.parent].home == kShared);
  level.leaf = nullptr;
  level.maximum = share.maximum;
  const Resources& whole = total(level.partition);
  level.ratio_base = calculator_.magnitude(whole, share.absolute_capacity > 0 ? share.ratio_base : whole);
  level.allowed =
      (share.accessible ? bit_of(Pass::own) : 0) | (lends(level.partition) ? bit_of(Pass::borrow) : 0);
  if (!level.foreign) level.open = 0;
  if (home != kShared) {
    level.lease.reset();
  } else if (!level.lease) {
    const std::size_t lanes = calculator_.dominant() ? snapshot_->policy->types.size() : 1;
    level.lease = std::make_unique<Lease>(layout.queues[level.queue].accounts[level.partition], lanes);
  }
  if (level.lease) leases_.push_back(level.lease.get());
  touch(level);
}

void QueueTree::link_children(Level& parent) {
  if (parent.foreign) return;
  const Policy& policy = *snapshot_->policy;
  const std::vector<QueueIndex>& children = policy.queue(parent.queue).children;
  for (Level::OpenChildren& open : parent.open_children) {
    open.near.clear();
    open.far.clear();
    open.count = 0;
  }
  parent.ranked.resize(children.size());
  if (parent.lease) parent.used = parent.reserved = {};
  if (children.empty()) return;

  const std::vector<QueueKeyParts> parts =
      child_key_parts(policy, snapshot_->shares(), parent.queue, parent.partition);
  for (std::size_t at = 0; at < children.size(); ++at) {
    Level& child = level(children[at], parent.partition);
    const std::uint8_t open = std::exchange(child.open, 0);
    child.parent = &parent;
    child.key_parts = parts[at];
    parent.ranked[tie_rank(parts[at].fixed)] = &child;
    reorder<kMaxResourceTypes>(child);
    for (const Pass pass : kPasses) set_open(child, pass, (open & bit_of(pass)) != 0);
    if (parent.lease) {
      parent.used += child.used;
      parent.reserved += child.reserved;
    }
  }
}

void QueueTree::mark_reserved(Level& leaf, const Resources& change) {
  for (Level* level = &leaf; level != nullptr; level = level->parent) {
    level->reserved += change;
    touch(*level);
  }
}

void QueueTree::set_open(Level& level, Pass pass, bool open) {
  open = open && (level.allowed & bit_of(pass)) != 0;
  if (level.is_open(pass) == open) return;
  level.open ^= bit_of(pass);
  touch(level);
  if (level.parent == nullptr) return;
  Level::OpenChildren& siblings = level.parent->children(pass);
  siblings.side_of(level).set(tie_rank(level.key), level.key_in(pass));
  siblings.count += open ? 1 : -1;
  set_open(*level.parent, pass, siblings.count > 0);
}

Resources QueueTree::inherited_limit(const Level& level) const {
  if (level.parent == nullptr) return cluster_total_;
  return limit_of_child(*this, level, room_below(*this, *level.parent, inherited_limit(*level.parent)));
}

void QueueTree::read_board() {
  const Layout& layout = *snapshot_->layout;
  layout.board->read_changes(worker_, [&](std::size_t cell, const Notice& notice) {
    take_notice(level(layout.frontier[cell / layout.partitions],
                      static_cast<PartitionIndex>(cell % layout.partitions)),
                notice);
  });
}

void QueueTree::take_notice(Level& level, const Notice& notice) {
  const Resources used = notice.used - level.used;
  const Resources reserved = notice.reserved - level.reserved;
  for (Level* above = &level; above != nullptr; above = above->parent) {
    above->used += used;
    above->reserved += reserved;
    reorder<kMaxResourceTypes>(*above);
  }
  for (const Pass pass : kPasses) set_open(level, pass, (notice.open & bit_of(pass)) != 0);
}

void QueueTree::publish() {
  const Layout& layout = *snapshot_->layout;
  for (Level* level : unposted_) {
    level->unposted = false;
    const std::size_t cell =
        (layout.queues[level->queue].frontier_slot * layout.partitions) + level->partition;
    layout.board->post(worker_, cell, {level->used, level->reserved, level->open});
  }
  unposted_.clear();
  for (Lease* lease : leases_) lease->settle();
}

}  // namespace allot
