#pragma once

// SWIM job lists, and Alibaba's openb lists of pods and nodes. Errors name `file` and the line.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "allot/error.h"
#include "bench/simulation/trace.h"

namespace allot::bench {

struct TraceModel {
  // SWIM records bytes, not tasks.
  std::int64_t split_mb = 128;  // One task for each, or part of one.
  std::int64_t task_mb = 1024;
  std::int64_t task_seconds = 30;
  // The column of a pod list that names queues. Empty: "queue", if there is one.
  std::string queue_column;
};

// A pod list if it has the column cpu_milli, else SWIM. The jobs come in order of arrival.
Result<std::vector<Job>> parse_trace(std::string_view text, const std::string& file,
                                     const TraceModel& model = {});

Result<std::vector<Machine>> parse_machines(std::string_view text, const std::string& file);

}  // namespace allot::bench
