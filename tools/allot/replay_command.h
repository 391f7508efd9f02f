#pragma once

#include <cstdint>
#include <string>

#include "tools/allot/console.h"

namespace allot::tools {

struct ReplayArguments {
  std::string scenario;
  unsigned workers = 1;
  unsigned threads = 0;
  std::uint64_t seed = 1;
};

Exit run_replay(const ReplayArguments& arguments);

}  // namespace allot::tools
