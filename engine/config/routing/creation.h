#pragma once

#include <span>
#include <string_view>

#include "allot/error.h"
#include "engine/config/policy.h"
#include "engine/config/routing.h"

namespace allot {

// The queue with the longest path that `path`, a full one, starts with.
QueueIndex nearest_queue(const Policy& policy, std::string_view path);

// Creates the leaf at a full path, and its missing parents.
Result<Route> create_leaf(const Policy& policy, std::string_view path, std::span<const Partition> partitions);

}  // namespace allot
