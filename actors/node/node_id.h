#pragma once

// Below its epoch a NodeId holds a generation, a stream and an index, so that a heartbeat can be routed
// with no table.

#include <cstdint>

#include "allot/ids.h"

namespace allot {

inline constexpr std::uint32_t kMaxNodes = 1U << 24U;
inline constexpr unsigned kMaxStreams = 256;

constexpr NodeId make_node_id(std::uint16_t epoch, std::uint16_t generation, unsigned stream,
                              std::uint32_t index) {
  return {(std::uint64_t{epoch} << NodeId::kEpochShift) | (std::uint64_t{generation} << 32U) |
          (std::uint64_t{stream} << 24U) | index};
}

constexpr std::uint32_t index_of(NodeId node) { return static_cast<std::uint32_t>(node.value) % kMaxNodes; }
constexpr unsigned stream_of(NodeId node) { return static_cast<std::uint32_t>(node.value) / kMaxNodes; }

}  // namespace allot
