#include "bench/simulation/offer_rounds.h"

#include <algorithm>

namespace allot::bench {
namespace {

// A batch doubles while all its nodes get something, and starts small again when one does not.
constexpr std::size_t kSmallBatch = 16;
constexpr std::size_t kLargeBatch = 512;

}  // namespace

OfferRounds::OfferRounds(const Cluster& cluster, bool skip_hopeless)
    : cluster_(cluster), skip_hopeless_(skip_hopeless), declined_(cluster.kinds()) {
  for (const Machine& machine : cluster.machines()) {
    nodes_.push_back({machine.size, static_cast<std::uint32_t>(cluster.kind_of(nodes_.size()))});
  }
}

void OfferRounds::begin_round() {
  position_ = start_;
  remaining_ = nodes_.size();
  batch_limit_ = kSmallBatch;
  round_changed_ = false;
  forget_declines();
}

std::span<const Heartbeat> OfferRounds::next_batch(std::int64_t tasks_pending) {
  const std::size_t most = skip_hopeless_ ? std::min<std::size_t>(batch_limit_, tasks_pending) : 1;
  batch_.clear();
  beats_.clear();
  batch_changed_ = false;
  for (; remaining_ > 0 && batch_.size() < most; --remaining_) {
    if (!skip_hopeless_ || !hopeless(nodes_[position_])) {
      nodes_[position_].changed = false;
      batch_.push_back(position_);
      beats_.push_back({.node = cluster_.node(position_)});
    }
    if (++position_ == nodes_.size()) position_ = 0;
  }
  return beats_;
}

void OfferRounds::end_batch() {
  round_changed_ |= batch_changed_;
  if (batch_changed_) forget_declines();
  bool all_changed = true;
  for (const std::size_t index : batch_) {
    const Node& node = nodes_[index];
    all_changed &= node.changed;
    if (node.changed) start_ = index + 1 == nodes_.size() ? 0 : index + 1;
    if (batch_changed_ || node.reserved || hopeless(node)) continue;
    std::erase_if(declined_[node.kind], [&](const Size& room) { return fits_in(room, node.free); });
    declined_[node.kind].push_back(node.free);
  }
  batch_limit_ = all_changed ? std::min(2 * batch_limit_, kLargeBatch) : kSmallBatch;
}

bool OfferRounds::hopeless(const Node& node) const {
  if (node.reserved) return false;
  return node.free[kMemory] <= 0 || std::ranges::any_of(declined_[node.kind], [&](const Size& room) {
           return fits_in(node.free, room);
         });
}

void OfferRounds::forget_declines() {
  for (std::vector<Size>& rooms : declined_) rooms.clear();
}

}  // namespace allot::bench
