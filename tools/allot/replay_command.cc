#include "tools/allot/replay_command.h"

#include <iostream>

#include "bench/scenario/reader.h"
#include "bench/scenario/replay.h"

namespace allot::tools {

Exit run_replay(const ReplayArguments& arguments) {
  const auto scenario = bench::read_scenario(arguments.scenario);
  if (!scenario) return complain(Exit::unreadable, scenario.error());
  for (const std::string& warning : scenario->warnings) warn(warning);
  Options options{.threads = arguments.threads, .workers = arguments.workers};
  if (arguments.threads == 0) options.seed = arguments.seed;
  const auto replayed = bench::replay(*scenario, options, std::cout, warn);
  if (!replayed) return complain(Exit::fault, replayed.error());
  return *replayed == bench::Replayed::to_the_end ? Exit::ok : Exit::refused;
}

}  // namespace allot::tools
