#pragma once

#include <cstdint>
#include <string_view>

#include "allot/error.h"

namespace allot {

// Empty, a decimal prefix from "p" to "P", or a binary one from "Ki" to "Pi".
bool is_unit(std::string_view unit);

// Rounds down. Refuses an unknown unit, and a result above kMaxAmount.
Result<std::int64_t> convert_units(std::uint64_t amount, std::string_view from, std::string_view to);

}  // namespace allot
