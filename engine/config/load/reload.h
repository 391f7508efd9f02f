#pragma once

#include "allot/error.h"
#include "engine/config/keys/keys.h"
#include "engine/config/policy.h"

namespace allot {

// Whether each queue of `current` may become what it is in `next`, or go away.
Status check_reload(const Policy& current, const Policy& next, const Keys& scheduler);

}  // namespace allot
