#pragma once

#include "engine/config/keys/keys.h"
#include "engine/config/policy.h"

namespace allot {

// Reads the keys of the queues that could be created later, without creating them. Their keys then count as
// read, and a template that would refuse every submit is reported now.
void rehearse_creation(const Policy& policy, Findings& findings);

}  // namespace allot
