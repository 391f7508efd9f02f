#pragma once

#include "engine/app/ask.h"
#include "engine/resources/arithmetic.h"

namespace allot {

// Nothing bounds how much can be asked for, so sums of asks stop at kMaxAmount.
inline void add_pending(Resources& sum, const Resources& more) {
  sum = map_lanes<kMaxResourceTypes>(
      [&](std::size_t type) { return std::min(sum[type] + more[type], kMaxAmount); });
}

inline Resources pending_of(const Ask& ask) {
  return map_lanes<kMaxResourceTypes>([&](std::size_t type) {
    return (*ask.size)[type] > kMaxAmount / ask.count ? kMaxAmount : (*ask.size)[type] * ask.count;
  });
}

}  // namespace allot
