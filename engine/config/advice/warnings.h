#pragma once

#include <string>
#include <vector>

#include "allot/config.h"
#include "engine/config/keys/keys.h"
#include "engine/config/policy.h"

namespace allot {

// What loading found, and a line for each key or value of `config` that it did not act on.
std::vector<std::string> list_warnings(const Policy& policy, const Config& config, Findings findings);

}  // namespace allot
