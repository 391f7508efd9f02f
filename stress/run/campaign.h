#pragma once

#include <cstdint>
#include <limits>

namespace allot::stress {

// Seeds in a row, until either limit is reached. The first is always run.
struct Campaign {
  unsigned threads = 0;  // 0 to simulate.
  std::uint64_t first_seed = 1;
  std::uint64_t seeds = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t seconds = std::numeric_limits<std::uint32_t>::max();
  bool shrinks = true;
};

// Prints the outcome. True if every check held. The calling process must have no other threads.
bool run_campaign(const Campaign& campaign);

}  // namespace allot::stress
