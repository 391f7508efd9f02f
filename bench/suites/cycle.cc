// The whole cycle, heartbeat to grant to release, on the churn workloads.

#include <benchmark/benchmark.h>

#include <array>
#include <atomic>
#include <thread>

#include "bench/churn/churn.h"
#include "bench/churn/workloads.h"
#include "bench/suites/rounds.h"

namespace allot::bench {
namespace {

// The arguments are the workload and the number of threads.
void cycle(benchmark::State& state) {
  const WorkloadShape& shape = workload_shapes()[state.range(0)];
  Churn churn =
      require(Churn::load(make_workload(shape), {.threads = static_cast<unsigned>(state.range(1))}));
  churn.run({.rounds = 4});
  std::int64_t grants = 0;
  for ([[maybe_unused]] auto step : state) grants += churn.run({.rounds = 8}).grants;
  require(churn.verify());
  state.SetLabel(std::string(shape.name));
  state.SetItemsProcessed(grants);
}
BENCHMARK(cycle)
    ->ArgsProduct({benchmark::CreateDenseRange(0, 6, 1), {1, 2}})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

// The time is from the call until every worker has adopted the new tree. Another thread churns meanwhile.
void reload_under_load(benchmark::State& state) {
  const auto leaves = static_cast<int>(state.range(0));
  const std::array configs{open_tree(leaves, 1), open_tree(leaves, 2)};
  Scheduler scheduler = require(Scheduler::create(configs[0], {.threads = 0, .workers = 2}));
  const std::vector<NodeId> nodes = add_nodes(scheduler, 5000);
  for (int leaf = 0; leaf < leaves; ++leaf) {
    const AppId app = require(scheduler.submit({.user = "user", .queue = leaf_name(leaf)}));
    require(scheduler.ask({.app = app, .size = {2048, 1}, .count = 1'000'000'000}));
  }
  std::atomic<std::int64_t> grants = 0;
  std::jthread load([&](const std::stop_token& stop) {
    for (Rounds rounds(scheduler, nodes); !stop.stop_requested();)
      rounds.beat([&](const Event& event) {
        if (event.kind == EventKind::granted) grants.fetch_add(1, std::memory_order_relaxed);
      });
  });
  std::size_t reloads = 0;
  for ([[maybe_unused]] auto step : state) {
    require(scheduler.reload(configs[++reloads % 2]));
    scheduler.settle();
  }
  load = {};
  require(scheduler.audit());
  state.counters["grants"] =
      benchmark::Counter(static_cast<double>(grants.load()), benchmark::Counter::kIsRate);
}
BENCHMARK(reload_under_load)->Arg(200)->Arg(2000)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace allot::bench
