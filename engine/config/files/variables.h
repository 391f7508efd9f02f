#pragma once

#include <cstddef>
#include <string>

#include "allot/config.h"
#include "allot/error.h"

namespace allot {

inline constexpr int kMaxSubstitutions = 19;  // Hadoop's own limit, for one value.
inline constexpr std::size_t kMaxExpandedBytes = std::size_t{1} << 20;

// Replaces ${key}, ${env.NAME}, ${env.NAME-default} and ${env.NAME:-default}, innermost first. As in
// Hadoop, it stops at the first variable that has no value and leaves the rest as written.
Result<std::string> expand_variables(std::string text, const Config::Entries& entries);

}  // namespace allot
