#pragma once

// The ways to write a capacity. YARN reads each value twice, once for each mode, and checks both readings.

#include <string>
#include <string_view>
#include <vector>

#include "allot/error.h"
#include "allot/resources.h"
#include "engine/config/capacity/capacity.h"

namespace allot {

struct WrittenCapacity {
  bool bracketed = false;
  bool absolute = false;  // Bracketed, in the narrower notation of legacy mode.
  float percent = 0;      // If it is a plain number.
  float weight = -1;
  Resources amounts;  // Zero unless `absolute`, with some memory.
  std::vector<Portion> portions;
  std::vector<std::string> unknown_types;
};

Result<WrittenCapacity> parse_capacity(std::string_view text, const ResourceTypes& types);

}  // namespace allot
