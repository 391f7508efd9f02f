#pragma once

#include <cstdint>
#include <string>

#include "tools/allot/console.h"

namespace allot::tools {

struct BenchArguments {
  std::string workload;
  unsigned threads = 1;
  double seconds = 5;
  double warm_up = 1;
  std::string engine = "actors";
  std::size_t batch = 256;
  std::uint64_t seed = 1;
  bool skip_serial = false;
  bool json = false;
};

Exit run_bench(const BenchArguments& arguments);

}  // namespace allot::tools
