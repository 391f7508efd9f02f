#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "allot/resources.h"

namespace allot {

// One resource type of a capacity vector.
struct Portion {
  // In the order in which they are served.
  enum class Kind : std::uint8_t { amount, percent, weight };

  Kind kind = Kind::amount;
  float value = 0;

  friend bool operator==(const Portion&, const Portion&) = default;
};

// What is configured for one queue in one partition.
struct Capacity {
  std::string label;
  float am_percent = 0;
  bool withheld = false;  // A managed parent has not given this leaf its template's guarantee.

  // As legacy mode reads it.
  float fraction = 0;
  float max_fraction = 0;
  float weight = -1;         // -1: none.
  bool weight_only = false;  // A created queue dilutes its siblings in a label that gives it nothing.
  bool absolute = false;
  Resources minimum;  // Both are zero unless written as amounts.
  Resources maximum;

  // As the other mode reads it: by resource type, or empty if not set.
  std::vector<Portion> portions;
  std::vector<Portion> max_portions;
};

// Null if there is none.
inline const Capacity* capacity_in(std::span<const Capacity> capacities, std::string_view label) {
  for (const Capacity& capacity : capacities) {
    if (capacity.label == label) return &capacity;
  }
  return nullptr;
}

}  // namespace allot
