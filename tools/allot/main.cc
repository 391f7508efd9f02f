// The command line. CLI11 is slow to compile, so only this file includes it.

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdlib>
#include <iostream>

#include "tools/allot/bench_command.h"
#include "tools/allot/replay_command.h"
#include "tools/allot/simulate_command.h"

namespace allot::tools {
namespace {

constexpr unsigned kMaxThreads = 64;
constexpr double kMaxSeconds = 86400;

// CLI::Range would let "nan" through.
CLI::Validator seconds_from(double least) {
  const auto check = [least](const std::string& text) {
    const double seconds = std::strtod(text.c_str(), nullptr);
    return seconds >= least && seconds <= kMaxSeconds
               ? ""
               : fmt::format("must be from {} to {}", least, kMaxSeconds);
  };
  return {check, ""};
}

void add_amount(CLI::App* command, const char* name, std::int64_t& value, const char* help) {
  constexpr std::int64_t kMost = 10'000'000;
  command->add_option(name, value, help)->check(CLI::Range(std::int64_t{1}, kMost).description(""));
}

void add_threads(CLI::App* command, unsigned& threads) {
  command->add_option("--threads", threads, "Busy threads in all")->check(CLI::Range(1U, kMaxThreads));
}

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

CLI::App* add_bench(CLI::App& app, BenchArguments& arguments) {
  CLI::App* command = app.add_subcommand("bench", "Measure grants a second while every container churns");
  command
      ->add_option("WORKLOAD", arguments.workload, "A file, or tree, stock, hot, wide, gpu, local or stuck")
      ->required();
  add_threads(command, arguments.threads);
  command->add_option("--seconds", arguments.seconds, "How long to measure")->check(seconds_from(0.001));
  command->add_option("--warm-up", arguments.warm_up, "Seconds to run first")->check(seconds_from(0.0));
  command->add_option("--engine", arguments.engine, "locked is the baseline: the same rules under one mutex")
      ->check(CLI::IsMember({"actors", "locked"}));
  command->add_option("--batch", arguments.batch, "Heartbeats in one call, at most")
      ->check(CLI::Range(1, 4096));
  command->add_option("--seed", arguments.seed, "Varies a built-in workload");
  command->add_flag("--skip-serial", arguments.skip_serial, "Do not compare the shares with a serial run's");
  command->add_flag("--json", arguments.json, "Print one JSON object");
  command->footer(R"(Examples:
  allot bench tree --threads 2
  allot bench tree --threads 2 --engine locked
  allot bench my-workload.jsonl --seconds 10 --json)");
  return command;
}

CLI::App* add_simulate(CLI::App& app, SimulateArguments& arguments) {
  CLI::App* command = app.add_subcommand("simulate", "Run a trace to its end in virtual time");
  command->add_option("--config", arguments.config_files, "Hadoop XML files; later ones win")
      ->required()
      ->type_name("FILE")
      ->default_str("");
  command->add_option("--trace", arguments.trace, "A SWIM job list or an openb pod list")
      ->required()
      ->type_name("FILE");
  command->add_option("--nodes", arguments.nodes, "A count, or an openb node list")->type_name("N|FILE");
  command->add_option("--set", arguments.settings, "Sets a key over the files")
      ->type_name("KEY=VALUE")
      ->default_str("");
  add_threads(command, arguments.threads);
  add_amount(command, "--node-mb", arguments.node_mb, "Memory of each of N nodes");
  add_amount(command, "--node-cores", arguments.node_cores, "Cores of each of N nodes");
  add_amount(command, "--split-mb", arguments.model.split_mb, "SWIM: input for each task");
  add_amount(command, "--task-mb", arguments.model.task_mb, "SWIM: memory of a task");
  add_amount(command, "--task-seconds", arguments.model.task_seconds, "SWIM: how long a task runs");
  command->add_option("--queue-column", arguments.model.queue_column,
                      "Pod lists: the column that names queues, if not \"queue\"");
  add_amount(command, "--users", arguments.users, "Users that jobs without one take in turn");
  add_amount(command, "--heartbeat-ms", arguments.heartbeat_ms, "Time between a node's heartbeats");
  command->add_flag("--every-heartbeat", arguments.every_heartbeat,
                    "Send each heartbeat singly, and skip none (slow)");
  command->add_flag("--json", arguments.json, "Print one JSON object");
  command->footer(R"(Examples:
  allot simulate --config examples/capacity-scheduler.xml --trace examples/jobs.tsv --nodes 100
  allot simulate --config examples/capacity-scheduler.xml --trace examples/jobs.tsv \
      --set yarn.scheduler.capacity.root.research.maximum-capacity=30 --json
  allot simulate --config examples/capacity-scheduler.xml --trace examples/pods.csv --nodes examples/nodes.csv)");
  return command;
}

Exit run(int argc, char** argv) {
  CLI::App app("Schedules a cluster as YARN's CapacityScheduler does, from YARN's own configuration.",
               "allot");
  app.set_version_flag("--version", "allot " ALLOT_VERSION);
  app.require_subcommand(1);
  app.option_defaults()->always_capture_default();
  ReplayArguments replay;
  BenchArguments bench;
  SimulateArguments simulate;
  const CLI::App* simulate_command = add_simulate(app, simulate);
  const CLI::App* replay_command = add_replay(app, replay);
  add_bench(app, bench);
  app.footer(R"(Examples:
  allot simulate --config examples/capacity-scheduler.xml --trace examples/jobs.tsv --nodes 100
  allot replay examples/borrowing.jsonl
  allot bench tree --threads 2

`allot COMMAND --help` lists a command's options.)");
  if (argc == 1) {
    std::cerr << app.help();
    return Exit::unreadable;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::ok : Exit::unreadable;
  }
  if (simulate_command->parsed()) return run_simulate(simulate);
  return replay_command->parsed() ? run_replay(replay) : run_bench(bench);
}

}  // namespace
}  // namespace allot::tools

int main(int argc, char** argv) {
  using allot::tools::Exit;
  Exit status = allot::tools::run(argc, argv);
  if (!std::cout.flush()) status = complain(Exit::fault, {.message = "the output could not be written"});
  return static_cast<int>(status);
}
