// The command line. CLI11 is slow to compile, so only this file includes it.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

#include "tools/allot/replay_command.h"

namespace allot::tools {
namespace {

constexpr unsigned kMaxThreads = 64;

CLI::App* add_replay(CLI::App& app, ReplayArguments& arguments) {
  CLI::App* command = app.add_subcommand("replay", "Play a scenario and print each decision as JSON Lines");
  command->add_option("SCENARIO", arguments.scenario, "A JSON Lines file, one event a line")->required();
  command->add_option("--workers", arguments.workers, "Workers that share the nodes and queues")
      ->check(CLI::Range(1U, kMaxThreads))
      ->envname("ALLOT_REPLAY_WORKERS");
  command
      ->add_option("--threads", arguments.threads, "The scheduler's own threads; 0 runs it in the caller's")
      ->check(CLI::Range(0U, kMaxThreads))
      ->envname("ALLOT_REPLAY_THREADS");
  command->add_option("--seed", arguments.seed, "Orders the workers' turns when --threads is 0");
  command->add_flag("--json")->description("Accepted for symmetry: the transcript is always JSON Lines");
  command->footer(R"(Examples:
  allot replay examples/borrowing.jsonl
  allot replay examples/borrowing.jsonl --workers 3 --threads 2)");
  return command;
}

Exit run(int argc, char** argv) {
  CLI::App app("Schedules a cluster as YARN's CapacityScheduler does, from YARN's own configuration.",
               "allot");
  app.set_version_flag("--version", "allot " ALLOT_VERSION);
  app.require_subcommand(1);
  app.option_defaults()->always_capture_default();
  ReplayArguments replay;
  add_replay(app, replay);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::ok : Exit::unreadable;
  }
  return run_replay(replay);
}

}  // namespace
}  // namespace allot::tools

int main(int argc, char** argv) {
  using allot::tools::Exit;
  Exit status = allot::tools::run(argc, argv);
  if (!std::cout.flush()) status = complain(Exit::fault, {.message = "the output could not be written"});
  return static_cast<int>(status);
}
