#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "engine/config/policy.h"
#include "engine/ledger/account.h"
#include "engine/ledger/board.h"

namespace allot {

inline constexpr unsigned kMaxWorkers = 64;
inline constexpr unsigned kShared = std::numeric_limits<unsigned>::max();

// Which worker owns which queue. A worker owns whole subtrees, and the queues above them are shared.
// A leaf never changes its owner. Immutable but for the board and the accounts, which are thread-safe.
struct Layout {
  struct Queue {
    unsigned home = kShared;
    std::uint64_t serial = 0;
    std::uint32_t frontier_slot = 0;                 // If it is in `frontier`.
    std::vector<std::shared_ptr<Account>> accounts;  // By partition, if it is shared.
  };

  unsigned workers = 1;
  std::size_t partitions = 1;
  std::vector<Queue> queues;         // By index.
  std::vector<QueueIndex> frontier;  // The owned children of shared queues.
  std::unique_ptr<Board> board;      // By frontier slot, then partition.
};

// Queues that `previous` had keep their owners and accounts.
std::shared_ptr<const Layout> make_layout(const Policy& policy, std::size_t partitions, unsigned workers,
                                          const Layout* previous);

}  // namespace allot
