#pragma once

#include <cstdint>
#include <span>

#include "allot/error.h"
#include "engine/shard.h"

namespace allot {

// What the nodes hold, for the leaves' records to be counted against.
struct NodeTally {
  std::int64_t containers = 0;
  std::int64_t reservations = 0;
};

// Recounts every book from the applications' holdings and reservations, and names the first that differs.
// The shards must be at rest, on one snapshot, and have read the board.
Status audit_books(std::span<const Shard* const> shards, NodeTally on_nodes);

}  // namespace allot
