#pragma once

#include <cstddef>
#include <iosfwd>
#include <span>

#include "allot/scheduler.h"
#include "bench/scenario/player.h"

namespace allot::bench {

// Each writes records of the scenario's line `line`, one JSON object a line.
void write_refusal(std::ostream& out, std::size_t line, const Error& why);
void write_outcomes(std::ostream& out, std::size_t line, std::span<const Outcome> outcomes,
                    const ResourceTypes& types);
void write_books(std::ostream& out, std::size_t line, Scheduler& scheduler);

}  // namespace allot::bench
