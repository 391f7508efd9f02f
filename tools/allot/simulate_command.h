#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/simulation/trace_readers.h"
#include "tools/allot/console.h"

namespace allot::tools {

struct SimulateArguments {
  std::vector<std::string> config_files;
  std::vector<std::string> settings;  // KEY=VALUE
  std::string trace;
  bench::TraceModel model;
  std::string nodes = "100";  // A count, or a file.
  std::int64_t node_mb = 65536;
  std::int64_t node_cores = 32;
  std::int64_t users = 10;
  std::int64_t heartbeat_ms = 1000;
  bool every_heartbeat = false;
  unsigned threads = 1;
  bool json = false;
};

Exit run_simulate(const SimulateArguments& arguments);

}  // namespace allot::tools
