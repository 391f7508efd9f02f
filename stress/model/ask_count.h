#pragma once

#include <algorithm>
#include <cstdint>

#include "allot/requests.h"

namespace allot::stress {

// How many grants a host may still hear of for one ask. It is a range, because a grant in flight can cross
// a `cancel` or a `set`; where none did, the range narrows again at the next rest.
class AskCount {
 public:
  void edit(AskChange change, std::int64_t count) {
    edited_ |= change != AskChange::add;
    if (change == AskChange::add) {
      shift(count, count);
    } else if (change == AskChange::cancel) {
      safe_.least -= count;
      serial_ = {std::max<std::int64_t>(serial_.least - count, 0),
                 std::max<std::int64_t>(serial_.most - count, 0)};
    } else {
      safe_ = {count, safe_.most + count};
      serial_ = {count, count};
    }
  }

  // False if it is one too many.
  [[nodiscard]] bool grant() {
    crossed_ |= edited_;
    shift(-1, -1);
    return safe_.most >= 0;
  }

  // The ask may be restored, and served again, before the host hears how the container ended.
  void begin_hand_back() {
    handed_back_ = true;
    shift(0, 1);
  }
  void confirm_hand_back() { shift(edited_ ? 0 : 1, 0); }
  void deny_hand_back() { shift(0, -1); }

  void come_to_rest() {
    if (!crossed_ && !(edited_ && handed_back_)) safe_ = serial_;
    safe_.least = std::max<std::int64_t>(safe_.least, 0);
    serial_ = safe_;
    edited_ = crossed_ = handed_back_ = false;
  }

  [[nodiscard]] std::int64_t least() const { return safe_.least; }
  [[nodiscard]] std::int64_t most() const { return safe_.most; }

 private:
  struct Range {
    std::int64_t least = 0;
    std::int64_t most = 0;
  };

  void shift(std::int64_t least, std::int64_t most) {
    safe_ = {safe_.least + least, safe_.most + most};
    serial_ = {serial_.least + least, serial_.most + most};
  }

  Range safe_;    // Whatever was in flight.
  Range serial_;  // If all took effect in the order in which the host saw it.
  bool edited_ = false;
  bool crossed_ = false;
  bool handed_back_ = false;
};

}  // namespace allot::stress
