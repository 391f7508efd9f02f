#pragma once

// YARN's scalar arithmetic. It is 32-bit float in places, and that rounding decides ties and limits.

#include <cmath>
#include <cstdint>

#include "allot/resources.h"

namespace allot::rounding {

// Toward zero. Saturates far above any amount, so that a huge factor means "no limit", not overflow.
inline std::int64_t truncate(double value) {
  constexpr double kLargest = static_cast<double>(kMaxAmount) * 16;
  if (value > -kLargest && value < kLargest) return static_cast<std::int64_t>(value);
  if (std::isnan(value)) return 0;
  return static_cast<std::int64_t>(std::copysign(kLargest, value));
}

inline std::int64_t ceiling(float value) {
  const std::int64_t whole = truncate(value);
  return whole + (static_cast<float>(whole) < value ? 1 : 0);
}

// To a multiple of `step`, toward zero. A step of 0 leaves the value.
inline std::int64_t down(std::int64_t value, std::int64_t step) {
  if (value >= 0 && step > 0 && (step & (step - 1)) == 0) return value & -step;
  return step == 0 ? value : value / step * step;
}

inline std::int64_t up(std::int64_t value, std::int64_t step) {
  return step == 0 ? value : down(value + step - 1, step);
}

inline std::int64_t scale(std::int64_t value, double by) { return truncate(static_cast<double>(value) * by); }

inline std::int64_t scale_to_nearest(std::int64_t value, double by) {
  return truncate(static_cast<double>(value) * by + 0.5);
}

inline std::int64_t scale_up_in_float(std::int64_t value, double by) {
  return ceiling(static_cast<float>(static_cast<double>(value) * by));
}

inline std::int64_t divide_up(std::int64_t value, std::int64_t by) {
  return by == 0 ? 0 : (value + by - 1) / by;
}

inline std::int64_t divide_up_in_float(std::int64_t value, float by) {
  return by == 0 ? 0 : ceiling(static_cast<float>(value) / by);
}

// 0/0 is 0; anything else over 0 is infinite.
inline float quotient(std::int64_t value, std::int64_t by) {
  return value == 0 ? 0 : static_cast<float>(value) / static_cast<float>(by);
}

}  // namespace allot::rounding
