#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/config/policy.h"

namespace allot {

// Why nothing read this key. Nothing if it has no bearing on scheduling.
std::optional<std::string> why_unread(const Policy& policy, std::string_view key);

}  // namespace allot
