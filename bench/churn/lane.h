#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "allot/events.h"
#include "allot/requests.h"

namespace allot::bench {

// One driver thread's nodes: those whose tag leaves the same remainder when divided by `lanes`.
// Allocates nothing once warm, and shares no cache line with another lane.
class alignas(128) Lane {
 public:
  Lane(unsigned lanes, std::size_t apps) : lanes_(lanes), grants_by_app_(apps) {}

  // Nodes must come in order of their tags.
  void add_node(NodeId id, std::uint64_t tag);

  // Heartbeats for up to `most` idle nodes, the longest idle first. Each lists all that its node runs.
  std::span<const Heartbeat> next_beats(std::size_t most);
  // The scheduler took them.
  void beats_accepted();

  // Where the engine puts events for absorb().
  std::vector<Event>& inbox() { return inbox_; }
  void absorb();

  [[nodiscard]] std::size_t nodes() const { return idle_.size(); }
  [[nodiscard]] bool all_idle() const { return idle_count_ == idle_.size(); }
  [[nodiscard]] std::int64_t heartbeats() const { return heartbeats_; }
  [[nodiscard]] std::int64_t ends() const { return ends_; }
  [[nodiscard]] std::int64_t live_containers() const;
  [[nodiscard]] std::span<const std::int64_t> grants_by_app() const { return grants_by_app_; }

 private:
  struct Node {
    NodeId id;
    std::vector<ContainerId> running;
  };

  [[nodiscard]] std::uint32_t slot_of(std::uint64_t tag) const {
    return static_cast<std::uint32_t>(tag) / lanes_;
  }
  [[nodiscard]] std::size_t ring_index(std::size_t offset) const {
    const std::size_t index = idle_first_ + offset;
    return index < idle_.size() ? index : index - idle_.size();
  }

  std::uint32_t lanes_;
  std::vector<Node> nodes_;          // By slot.
  std::vector<std::uint32_t> idle_;  // A ring of slots.
  std::size_t idle_first_ = 0;
  std::size_t idle_count_ = 0;
  std::vector<Heartbeat> beats_;
  std::vector<Event> inbox_;
  std::vector<std::int64_t> grants_by_app_;
  std::int64_t heartbeats_ = 0;
  std::int64_t ends_ = 0;
};

}  // namespace allot::bench
