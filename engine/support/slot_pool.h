#pragma once

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace allot {

using Slot = std::uint32_t;

// Values that keep their index until they are removed. Allocates only to grow past its peak.
template <class T>
class SlotPool {
 public:
  Slot add(T value) {
    ++size_;
    if (free_ == kEnd) [[unlikely]] {
      cells_.push_back({std::move(value), kTaken});
      return static_cast<Slot>(cells_.size() - 1);
    }
    const Slot slot = free_;
    cells_[slot].value = std::move(value);
    free_ = std::exchange(cells_[slot].next_free, kTaken);
    return slot;
  }

  T remove(Slot slot) {
    --size_;
    cells_[slot].next_free = std::exchange(free_, slot);
    return std::move(cells_[slot].value);
  }

  T& operator[](Slot slot) { return cells_[slot].value; }
  const T& operator[](Slot slot) const { return cells_[slot].value; }
  [[nodiscard]] bool contains(Slot slot) const {
    return slot < cells_.size() && cells_[slot].next_free == kTaken;
  }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  // Calls `visit(slot, value)`, which may remove that slot.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Slot slot = 0; slot < cells_.size(); ++slot) {
      if (cells_[slot].next_free == kTaken) visit(slot, cells_[slot].value);
    }
  }

 private:
  static constexpr Slot kEnd = std::numeric_limits<Slot>::max();
  static constexpr Slot kTaken = kEnd - 1;

  struct Cell {
    T value;
    Slot next_free;
  };

  std::vector<Cell> cells_;
  Slot free_ = kEnd;
  std::uint32_t size_ = 0;
};

}  // namespace allot
