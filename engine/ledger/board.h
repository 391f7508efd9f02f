#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "allot/resources.h"

namespace allot {

// What the owner of a subtree tells the other workers about it, for one partition.
struct Notice {
  Resources used;
  Resources reserved;
  std::uint8_t open = 0;  // One bit for each pass in which a visit could have an effect.
};

// Where those notices are posted. A cell has one writer, and each reader has its own marks of what has
// changed. A reader may see a mix of two postings; the mark of the later one makes it read again.
class Board {
 public:
  Board(std::size_t cells, unsigned workers, std::size_t lanes);

  void post(unsigned writer, std::size_t cell, const Notice& notice);

  // Calls `take(cell, notice)` for each cell that was posted since this reader last looked.
  template <class Take>
  void read_changes(unsigned reader, Take take) {
    for (std::size_t word = 0; word < words_; ++word) {
      std::atomic<std::uint64_t>& marks = marks_[(reader * stride_) + word];
      if (marks.load(std::memory_order_relaxed) == 0) continue;
      // Acquire: pairs with the release in post(), for the cell's relaxed values.
      for (std::uint64_t bits = marks.exchange(0, std::memory_order_acquire); bits != 0; bits &= bits - 1) {
        const std::size_t cell = (word * 64) + std::countr_zero(bits);
        take(cell, read(cell));
      }
    }
  }

 private:
  struct alignas(64) Cell {
    std::atomic<std::uint8_t> open;
    std::array<std::atomic<std::int64_t>, 2 * kMaxResourceTypes> amounts;  // Used and reserved, in turn.
  };

  [[nodiscard]] Notice read(std::size_t cell) const;

  unsigned workers_;
  std::size_t lanes_;
  std::size_t words_;
  std::size_t stride_;  // Keeps readers' marks on separate cache lines.
  std::vector<Cell> cells_;
  std::vector<std::atomic<std::uint64_t>> marks_;
};

}  // namespace allot
