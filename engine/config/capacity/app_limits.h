#pragma once

#include "engine/config/policy.h"
#include "engine/config/shares.h"

namespace allot {

// `largest_capacity` is the leaf's largest absolute capacity in any label.
AppLimits app_limits_of(const Policy& policy, const QueueConfig& leaf, float largest_capacity,
                        bool empty_cluster);

}  // namespace allot
