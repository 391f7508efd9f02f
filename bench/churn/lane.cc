#include "bench/churn/lane.h"

#include <algorithm>

namespace allot::bench {

void Lane::add_node(NodeId id, std::uint64_t tag) {
  nodes_.resize(slot_of(tag) + 1);
  nodes_.back().id = id;
  idle_.push_back(slot_of(tag));
  ++idle_count_;
}

std::span<const Heartbeat> Lane::next_beats(std::size_t most) {
  beats_.resize(std::min(most, idle_count_));
  for (std::size_t offset = 0; offset < beats_.size(); ++offset) {
    const Node& node = nodes_[idle_[ring_index(offset)]];
    beats_[offset].node = node.id;
    beats_[offset].completed = node.running;
  }
  return beats_;
}

void Lane::beats_accepted() {
  for (std::size_t offset = 0; offset < beats_.size(); ++offset)
    nodes_[idle_[ring_index(offset)]].running.clear();
  idle_first_ = ring_index(beats_.size());
  idle_count_ -= beats_.size();
  heartbeats_ += std::ssize(beats_);
}

void Lane::absorb() {
  std::int64_t ends = 0;
  for (const Event& event : inbox_) {
    if (event.kind == EventKind::granted) {
      nodes_[slot_of(event.node_tag)].running.push_back(event.container);
      ++grants_by_app_[event.app_tag];
    } else if (event.kind == EventKind::ended) {
      ++ends;
    } else if (event.kind == EventKind::offered) {
      idle_[ring_index(idle_count_++)] = slot_of(event.node_tag);
    }
  }
  ends_ += ends;
  inbox_.clear();
}

std::int64_t Lane::live_containers() const {
  std::int64_t count = 0;
  for (const Node& node : nodes_) count += std::ssize(node.running);
  return count;
}

}  // namespace allot::bench
