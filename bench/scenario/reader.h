#pragma once

#include <filesystem>
#include <string_view>

#include "allot/error.h"
#include "bench/scenario/steps.h"

namespace allot::bench {

// Reads JSON Lines, all or nothing. An error names the file, the line and the field.
Result<Scenario> read_scenario(const std::filesystem::path& file);

// The same for text in memory. `file` names it, and locates the configuration files that it lists.
Result<Scenario> parse_scenario(std::string_view text, const std::filesystem::path& file);

}  // namespace allot::bench
