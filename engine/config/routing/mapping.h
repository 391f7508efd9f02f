#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "allot/error.h"
#include "engine/config/policy.h"
#include "engine/config/routing.h"

namespace allot {

// Naming this queue is the same as naming none.
inline constexpr std::string_view kDefaultQueue = "default";

bool is_mapping_variable(std::string_view name);

// The full path that the first rule to place the application gives, or nothing if no rule does.
Result<std::optional<std::string>> apply_mapping_rules(const Policy& policy, const Submitter& who);

}  // namespace allot
