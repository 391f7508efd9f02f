#pragma once

// The two ways to run a plan. Each throws a Violation.

#include <cstdint>

#include "stress/run/episode.h"

namespace allot::stress {

// On the calling thread, with the order of the workers' turns drawn from the plan's seed.
Totals simulate(const Plan& plan, bool trace = false);

// On `threads` threads in all. Even seeds give half of them to oneTBB; odd ones lend the hosts' own.
Totals run_on_threads(std::uint64_t seed, unsigned threads);

}  // namespace allot::stress
