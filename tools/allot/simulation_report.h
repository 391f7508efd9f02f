#pragma once

#include <cstdint>
#include <string>

#include "bench/simulation/summary.h"

namespace allot::tools {

struct SimulationReport {
  bench::Summary summary;
  std::int64_t jobs = 0;
  std::int64_t nodes = 0;
  std::int64_t heartbeats = 0;
  double simulated_seconds = 0;
  double wall_seconds = 0;
  bool balanced = false;
};

std::string as_json(const SimulationReport& report);
std::string as_text(const SimulationReport& report);

// "45 s", "2.5 min", "3.1 h" or "12.0 d".
std::string spoken_time(double seconds);

}  // namespace allot::tools
