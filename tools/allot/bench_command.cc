#include "tools/allot/bench_command.h"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <iostream>
#include <optional>

#include "bench/churn/churn.h"
#include "bench/churn/workloads.h"
#include "bench/io/json_output.h"
#include "bench/scenario/reader.h"
#include "engine/support/errors.h"
#include "tools/allot/meters.h"

namespace allot::tools {
namespace {

// Two rounds fill the cluster and then replace all that it runs.
constexpr std::int64_t kWarmRounds = 2;
constexpr std::int64_t kSerialWarmRounds = 10;
constexpr std::int64_t kSerialRounds = 20;
constexpr double kShareTolerance = 0.05;

struct Figures {
  bench::ChurnTally tally;
  double set_up_seconds = 0;
  double peak_memory_mb = 0;
  std::optional<double> share_distance;

  [[nodiscard]] std::int64_t per_second(std::int64_t count) const {
    return std::llround(static_cast<double>(count) / tally.seconds);
  }
};

Result<bench::Scenario> find_workload(const BenchArguments& arguments) {
  if (const auto shape = bench::workload_shape(arguments.workload))
    return bench::make_workload(*shape, arguments.seed);
  auto workload = bench::read_scenario(arguments.workload);
  if (workload || workload.error().code != ErrorCode::not_found) return workload;
  std::string names;
  for (const auto& shape : bench::workload_shapes()) names += fmt::format(" {}", shape.name);
  return invalid("{}; the built-in workloads are{}", workload.error().message, names);
}

Result<Figures> measure(bench::Churn churn, const BenchArguments& arguments, double set_up_seconds) {
  for (const std::string& warning : churn.scheduler().warnings()) warn(warning);
  Progress progress;
  progress.show(fmt::format("warming up for {} s", arguments.warm_up));
  churn.run({.rounds = kWarmRounds});
  churn.run({.seconds = arguments.warm_up});
  progress.show(fmt::format("measuring for {} s", arguments.seconds));
  Figures figures{churn.run({.seconds = arguments.seconds}), set_up_seconds, peak_memory_mb()};
  ALLOT_TRY(churn.verify());
  return figures;
}

// One heartbeat at a time, as YARN's synchronous mode takes them.
Result<bench::LeafCounts> serial_grants(const bench::Scenario& workload) {
  Progress progress;
  progress.show("comparing with a serial run");
  auto churn = bench::Churn::load(workload, {.batch = 1});
  ALLOT_TRY(churn);
  churn->run({.rounds = kSerialWarmRounds});
  return churn->run({.rounds = kSerialRounds}).grants_per_leaf;
}

void print_json(const BenchArguments& arguments, const Figures& figures) {
  bench::Json json = {{"workload", arguments.workload},
                      {"engine", arguments.engine},
                      {"threads", arguments.threads},
                      {"seconds", figures.tally.seconds},
                      {"grants_per_second", figures.per_second(figures.tally.grants)},
                      {"heartbeats_per_second", figures.per_second(figures.tally.heartbeats)},
                      {"set_up_seconds", figures.set_up_seconds},
                      {"peak_memory_mb", figures.peak_memory_mb},
                      {"balanced", true}};
  if (figures.share_distance) {
    json["share_distance"] = *figures.share_distance;
    json["shares_match"] = *figures.share_distance <= kShareTolerance;
  }
  json["grants_per_leaf"] = figures.tally.grants_per_leaf;
  std::cout << bench::to_line(json);
}

void print_text(const BenchArguments& arguments, const Figures& figures) {
  std::cout << fmt::format("{}: {} engine, {} thread{}, {:.1f} s\n", printable(arguments.workload),
                           arguments.engine, arguments.threads, arguments.threads == 1 ? "" : "s",
                           figures.tally.seconds)
            << fmt::format("  grants a second      {}\n", grouped(figures.per_second(figures.tally.grants)))
            << fmt::format("  heartbeats a second  {}\n",
                           grouped(figures.per_second(figures.tally.heartbeats)))
            << fmt::format("  set-up               {:.3f} s\n", figures.set_up_seconds)
            << fmt::format("  peak memory          {:.0f} MB\n", figures.peak_memory_mb)
            << "  books                balanced\n";
  if (figures.share_distance) {
    std::cout << fmt::format("  leaves' shares       {:.2f}% from a serial run's\n",
                             100 * *figures.share_distance);
  }
}

}  // namespace

Exit run_bench(const BenchArguments& arguments) {
  const Stopwatch set_up;
  const auto workload = find_workload(arguments);
  if (!workload) return complain(Exit::unreadable, workload.error());
  for (const std::string& warning : workload->warnings) warn(warning);
  const auto engine = arguments.engine == "locked" ? bench::EngineKind::locked : bench::EngineKind::actors;
  auto churn = bench::Churn::load(*workload, {arguments.threads, engine, arguments.batch});
  if (!churn) return complain(Exit::refused, churn.error());
  auto figures = measure(*std::move(churn), arguments, set_up.seconds());
  if (!figures) return complain(Exit::fault, figures.error());
  if (!arguments.skip_serial) {
    const auto serial = serial_grants(*workload);
    if (!serial) return complain(Exit::fault, serial.error());
    figures->share_distance = bench::share_distance(figures->tally.grants_per_leaf, *serial);
  }
  (arguments.json ? print_json : print_text)(arguments, *figures);
  if (figures->share_distance > kShareTolerance)
    warn("the leaves' shares are not a serial run's, so this rate does not count");
  return Exit::ok;
}

}  // namespace allot::tools
