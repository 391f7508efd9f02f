#pragma once

// The queues that mapping rules name.

#include <string>
#include <string_view>

#include "allot/error.h"
#include "engine/config/policy.h"

namespace allot {

// All but the last part. Empty if there is only one.
std::string_view parent_path(std::string_view path);

// The first part of a path may be any queue's last name.
Result<std::string> full_path(const Policy& policy, std::string_view path);

// The full path of a leaf that exists, or that could be created.
Result<std::string> resolve_target(const Policy& policy, std::string_view path, bool may_create);

// Refuses a target that is no use whatever its %variables stand for.
Status check_target(const Policy& policy, std::string_view pattern);

}  // namespace allot
