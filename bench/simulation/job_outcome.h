#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bench/simulation/trace.h"

namespace allot::bench {

// What became of one job. At the end it has either `finished` or `refusal`.
struct JobOutcome {
  std::string queue;  // The full path, once a queue has admitted it.
  std::optional<Millis> started;
  std::optional<Millis> finished;
  std::optional<std::string> refusal;
  std::int64_t retries = 0;  // Submits that an application limit turned away.
  std::int64_t tasks_started = 0;
  std::int64_t tasks_done = 0;
  Size task_size;           // After rounding.
  double task_wait_ms = 0;  // From the job's arrival, summed over its tasks.
  double task_run_ms = 0;   // Summed over its tasks. Meaningful only when none is running.
};

}  // namespace allot::bench
