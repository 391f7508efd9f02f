#pragma once

#include <functional>
#include <iosfwd>
#include <string>

#include "allot/error.h"
#include "allot/requests.h"
#include "bench/scenario/steps.h"

namespace allot::bench {

enum class Replayed : std::uint8_t { to_the_end, configuration_refused };

using Warn = std::function<void(const std::string&)>;

// Carries out each step completely before the next, and writes the transcript to `out`.
// An error means that the scheduler's books did not balance.
Result<Replayed> replay(const Scenario& scenario, const Options& options, std::ostream& out,
                        const Warn& warn);

}  // namespace allot::bench
