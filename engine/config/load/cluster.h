#pragma once

#include "engine/config/keys/keys.h"
#include "engine/config/policy.h"

namespace allot {

// Resource types, the calculator and the limits on one container. `current` is null but for a reload,
// which cannot change the types, the calculator or the minimum.
void read_resources(const Keys& keys, const Policy* current, Policy& policy);

// The other keys that belong to no queue.
void read_cluster_rules(const Keys& keys, Policy& policy);

}  // namespace allot
