#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "allot/resources.h"

namespace allot {

// What all workers together have claimed of one queue in one partition. Only queues whose leaves belong
// to several workers have one. Any thread may call anything.
//
// Every access is relaxed: a counter guards no other memory, and its own modification order is all that
// keeps it under the maximum.
class alignas(64) Account {
 public:
  // Adds `amount` if that leaves each of the first `lanes` within `maximum`. Otherwise changes nothing.
  bool claim(const Resources& amount, const Resources& maximum, std::size_t lanes);
  // Adds an amount of either sign, whatever the maximum.
  void adjust(const Resources& amount, std::size_t lanes);
  [[nodiscard]] Resources claimed(std::size_t lanes) const;

 private:
  bool claim_lane(std::size_t lane, std::int64_t amount, std::int64_t maximum);

  std::array<std::atomic<std::int64_t>, kMaxResourceTypes> claimed_{};
};

}  // namespace allot
