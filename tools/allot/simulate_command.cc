#include "tools/allot/simulate_command.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <utility>

#include "bench/io/text_file.h"
#include "bench/simulation/summary.h"
#include "engine/support/errors.h"
#include "tools/allot/meters.h"
#include "tools/allot/simulation_report.h"

namespace allot::tools {
namespace {

constexpr std::int64_t kMostNodes = 1'000'000;
constexpr double kSecondsBetweenProgress = 0.2;

Result<Config> read_config(const SimulateArguments& arguments) {
  const std::vector<std::filesystem::path> files(arguments.config_files.begin(),
                                                 arguments.config_files.end());
  auto config = Config::from_files(files);
  ALLOT_TRY(config);
  for (const std::string& setting : arguments.settings) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == setting.npos) return invalid("--set {}: must be KEY=VALUE", setting);
    config->set(std::string(absl::StripAsciiWhitespace(setting.substr(0, equals))),
                setting.substr(equals + 1));
  }
  return config;
}

Result<std::vector<bench::Job>> read_jobs(const SimulateArguments& arguments) {
  const auto text = bench::read_text_file(arguments.trace);
  ALLOT_TRY(text);
  return bench::parse_trace(*text, arguments.trace, arguments.model);
}

Result<std::vector<bench::Machine>> read_machines(const SimulateArguments& arguments) {
  std::int64_t count = 0;
  if (!absl::SimpleAtoi(arguments.nodes, &count)) {
    const auto text = bench::read_text_file(arguments.nodes);
    if (!text) return invalid("--nodes must be a count or a file: {}", text.error().message);
    return bench::parse_machines(*text, arguments.nodes);
  }
  if (count < 1 || count > kMostNodes) return invalid("--nodes {}: must be from 1 to {}", count, kMostNodes);
  std::vector<bench::Machine> machines;
  for (std::int64_t index = 0; index < count; ++index) {
    machines.push_back({fmt::format("node{}", index), {arguments.node_mb, arguments.node_cores}});
  }
  return machines;
}

void warn_about(bench::Cluster& cluster, std::span<const bench::Job> jobs) {
  for (const std::string& warning : cluster.scheduler().warnings()) warn(warning);
  const auto wants_gpus = [](const bench::Job& job) { return job.size[bench::kGpus] > 0; };
  if (cluster.counts_memory_only() && std::ranges::any_of(jobs, wants_gpus)) {
    warn(
        "the trace asks for GPUs, but the configuration counts only memory; set "
        "yarn.scheduler.capacity.resource-calculator to "
        "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
  }
}

bench::SimulationResult simulate_with_progress(bench::Cluster& cluster, std::span<const bench::Job> jobs,
                                               const SimulateArguments& arguments) {
  const Progress progress;
  Stopwatch since_shown;
  const auto show = [&](bench::Millis elapsed, std::size_t resolved) {
    if (since_shown.seconds() < kSecondsBetweenProgress) return;
    since_shown = {};
    progress.show(fmt::format("{} simulated, {} of {} jobs done",
                              spoken_time(std::chrono::duration<double>(elapsed).count()),
                              grouped(static_cast<std::int64_t>(resolved)), grouped(std::ssize(jobs))));
  };
  return bench::simulate(
      cluster, jobs,
      {bench::Millis(arguments.heartbeat_ms), arguments.users, arguments.every_heartbeat, show});
}

}  // namespace

Exit run_simulate(const SimulateArguments& arguments) {
  auto config = read_config(arguments);
  if (!config) return complain(Exit::unreadable, config.error());
  const auto jobs = read_jobs(arguments);
  if (!jobs) return complain(Exit::unreadable, jobs.error());
  const auto machines = read_machines(arguments);
  if (!machines) return complain(Exit::unreadable, machines.error());

  const Stopwatch wall;
  auto cluster = bench::Cluster::create(*std::move(config), *machines, arguments.threads);
  if (!cluster) return complain(Exit::refused, cluster.error());
  warn_about(*cluster, *jobs);
  const bench::SimulationResult result = simulate_with_progress(*cluster, *jobs, arguments);
  const SimulationReport report{.summary = bench::summarise(*cluster, *jobs, result),
                                .jobs = std::ssize(*jobs),
                                .nodes = std::ssize(*machines),
                                .heartbeats = result.heartbeats,
                                .simulated_seconds = std::chrono::duration<double>(result.elapsed).count(),
                                .wall_seconds = wall.seconds(),
                                .balanced = result.balanced.ok()};
  std::cout << (arguments.json ? as_json(report) : as_text(report));
  if (result.balanced) return Exit::ok;
  return complain(Exit::fault, invalid("the books do not balance: {}", result.balanced.error().message));
}

}  // namespace allot::tools
