#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "allot/events.h"
#include "allot/requests.h"

namespace allot::bench {

// One driver thread's nodes, which heartbeat strictly in turn. Allocates nothing once warm.
class alignas(128) Lane {
 public:
  explicit Lane(std::size_t apps) : grants_by_app_(apps) {}

  void add_node(NodeId id, std::uint64_t tag);

  // Up to `most` heartbeats, as far as the first node that still has one outstanding. Each lists all
  // that its node runs.
  std::span<const Heartbeat> next_beats(std::size_t most);
  // The scheduler took them.
  void beats_accepted();

  // Where the engine puts events for absorb().
  std::vector<Event>& inbox() { return inbox_; }
  void absorb();

  [[nodiscard]] std::int64_t nodes() const { return std::ssize(nodes_); }
  [[nodiscard]] std::size_t outstanding() const { return outstanding_; }
  [[nodiscard]] std::int64_t heartbeats() const { return heartbeats_; }
  [[nodiscard]] std::int64_t ends() const { return ends_; }
  [[nodiscard]] std::int64_t live_containers() const;
  [[nodiscard]] std::span<const std::int64_t> grants_by_app() const { return grants_by_app_; }

 private:
  struct Node {
    NodeId id;
    bool idle = true;
    std::vector<ContainerId> running;
  };

  [[nodiscard]] std::size_t after(std::size_t slot) const { return slot + 1 == nodes_.size() ? 0 : slot + 1; }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> slot_by_tag_;
  std::size_t next_ = 0;
  std::size_t outstanding_ = 0;
  std::vector<Heartbeat> beats_;
  std::vector<Event> inbox_;
  std::vector<std::int64_t> grants_by_app_;
  std::int64_t heartbeats_ = 0;
  std::int64_t ends_ = 0;
};

}  // namespace allot::bench
