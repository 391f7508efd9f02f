#pragma once

#include <span>

#include "tests/stress/rig.h"

namespace allot::stress {

// Keeps a rig's nodes full: each heartbeat completes its node's oldest containers. Once its lists have
// grown it allocates nothing itself.
class Churn {
 public:
  explicit Churn(Rig& rig) : rig_(rig), nodes_(rig.nodes.size()) {}

  // Heartbeats each of these nodes whose last heartbeat has been answered.
  template <class Which>
  void beat_if(Which which) {
    beats_.clear();
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
      Node& node = nodes_[at];
      if (!which(rig_.nodes[at]) || std::exchange(node.in_flight, true)) continue;
      const auto end = node.running.begin() + std::min(kCompletions, std::ssize(node.running));
      node.completed.assign(node.running.begin(), end);
      node.running.erase(node.running.begin(), end);
      beats_.push_back({rig_.nodes[at], node.completed});
    }
    must(rig_.scheduler.heartbeat(beats_));
  }
  void beat_all() {
    beat_if([](NodeId) { return true; });
  }

  // Returns the number of grants that it has read.
  int read(std::chrono::microseconds wait = {}) {
    int grants = 0;
    events_.clear();
    rig_.scheduler.drain(events_, 0, wait);
    for (const Event& event : events_) {
      if (event.kind == EventKind::offered) nodes_[event.node_tag].in_flight = false;
      if (event.kind != EventKind::granted) continue;
      nodes_[event.node_tag].running.push_back(event.container);
      ++grants;
    }
    return grants;
  }

  [[nodiscard]] std::int64_t in_flight() const { return std::ranges::count(nodes_, true, &Node::in_flight); }

 private:
  static constexpr std::ptrdiff_t kCompletions = 4;

  struct Node {
    std::vector<ContainerId> running;
    std::vector<ContainerId> completed;
    bool in_flight = false;
  };

  Rig& rig_;
  std::vector<Node> nodes_;
  std::vector<Heartbeat> beats_;
  std::vector<Event> events_;
};

}  // namespace allot::stress
