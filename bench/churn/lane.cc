#include "bench/churn/lane.h"

#include <algorithm>

namespace allot::bench {

void Lane::add_node(NodeId id, std::uint64_t tag) {
  slot_by_tag_.resize(std::max<std::size_t>(slot_by_tag_.size(), tag + 1));
  slot_by_tag_[tag] = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back({.id = id});
}

std::span<const Heartbeat> Lane::next_beats(std::size_t most) {
  beats_.clear();
  most = std::min(most, nodes_.size());
  for (std::size_t slot = next_; beats_.size() < most && nodes_[slot].idle; slot = after(slot)) {
    beats_.push_back({.node = nodes_[slot].id, .completed = nodes_[slot].running});
  }
  return beats_;
}

void Lane::beats_accepted() {
  for (std::size_t left = beats_.size(); left > 0; --left, next_ = after(next_)) {
    nodes_[next_].idle = false;
    nodes_[next_].running.clear();
  }
  outstanding_ += beats_.size();
  heartbeats_ += std::ssize(beats_);
}

void Lane::absorb() {
  std::int64_t ends = 0;
  for (const Event& event : inbox_) {
    if (event.kind == EventKind::granted) {
      nodes_[slot_by_tag_[event.node_tag]].running.push_back(event.container);
      ++grants_by_app_[event.app_tag];
    } else if (event.kind == EventKind::ended) {
      ++ends;
    } else if (event.kind == EventKind::offered) {
      nodes_[slot_by_tag_[event.node_tag]].idle = true;
      --outstanding_;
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
