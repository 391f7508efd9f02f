#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bench/simulation/cluster.h"

namespace allot::bench {

// Offers each node once in a round, but leaves out heartbeats that cannot change anything: a full
// node's, and, until something changes, that of a node with no more room than one of its kind that has
// just been declined. A round starts after the node that last got something, so that work spreads.
class OfferRounds {
 public:
  OfferRounds(const Cluster& cluster, bool skip_hopeless);

  void begin_round();
  // Empty at the end of the round. Call end_batch() when all the events of these heartbeats are in.
  std::span<const Heartbeat> next_batch(std::int64_t tasks_pending);
  void end_batch();
  [[nodiscard]] bool round_changed_anything() const { return round_changed_; }

  void note_grant(std::size_t node, const Size& size) {
    nodes_[node].free -= size;
    note_change(node);
  }
  void note_end(std::size_t node, const Size& size) { nodes_[node].free += size; }
  void note_reservation(std::size_t node, bool held) {
    nodes_[node].reserved = held;
    note_change(node);
  }

 private:
  struct Node {
    Size free;
    std::uint32_t kind = 0;
    bool reserved = false;
    bool changed = false;
  };

  void note_change(std::size_t node) { nodes_[node].changed = batch_changed_ = true; }
  [[nodiscard]] bool hopeless(const Node& node) const;
  void forget_declines();

  const Cluster& cluster_;
  bool skip_hopeless_;
  std::vector<Node> nodes_;
  std::vector<std::vector<Size>> declined_;  // By kind: the room of nodes that got nothing.
  std::vector<std::size_t> batch_;
  std::vector<Heartbeat> beats_;
  std::size_t batch_limit_ = 0;
  std::size_t start_ = 0;
  std::size_t position_ = 0;
  std::size_t remaining_ = 0;
  bool batch_changed_ = false;
  bool round_changed_ = false;
};

}  // namespace allot::bench
