// Applications coming and going, and a whole cluster coming back.

#include <benchmark/benchmark.h>
#include <malloc.h>

#include "bench/suites/rounds.h"

namespace allot::bench {
namespace {

constexpr int kLifecycleLeaves = 200;

double heap_mb() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

// Each application asks for one container and finishes when that ends; another then takes its place.
// The argument is how many come and go. The heap is read after a tenth of them, and at the end.
void short_applications(benchmark::State& state) {
  constexpr std::int64_t kAtOnce = 20000;
  Scheduler scheduler = require(Scheduler::create(open_tree(kLifecycleLeaves), {.threads = 0}));
  Rounds rounds(scheduler, add_nodes(scheduler, 20000));
  std::vector<AppSpec> specs;
  for (int kind = 0; kind < 1000; ++kind)
    specs.push_back({.user = fmt::format("u{}", kind % 47), .queue = leaf_name(kind % kLifecycleLeaves)});
  std::int64_t submitted = 0;
  std::int64_t finished = 0;
  const auto run_until = [&](std::int64_t count) {
    while (finished < count) {
      for (; submitted - finished < kAtOnce; ++submitted) {
        require(scheduler.ask(
            {.app = require(scheduler.submit(specs[submitted % specs.size()])), .size = {1024, 1}}));
      }
      rounds.beat([&](const Event& event) {
        if (event.kind != EventKind::ended) return;
        require(scheduler.finish(event.app));
        ++finished;
      });
    }
  };
  for ([[maybe_unused]] auto step : state) {
    run_until(state.range(0) / 10);
    state.counters["heap_mb_early"] = heap_mb();
    run_until(state.range(0));
    state.counters["heap_mb_end"] = heap_mb();
  }
  require(scheduler.audit());
  state.SetItemsProcessed(finished);
}
BENCHMARK(short_applications)->Arg(1'000'000)->Arg(10'000'000)->Iterations(1)->Unit(benchmark::kSecond);

// From an empty scheduler to the end of recovery, with 50 containers a node and 100 an application.
void recovery(benchmark::State& state) {
  const auto count = static_cast<std::uint64_t>(state.range(0));
  const Config config = open_tree(kLifecycleLeaves);
  for ([[maybe_unused]] auto step : state) {
    Scheduler scheduler = require(Scheduler::create(config, {.threads = 2, .epoch = 1, .recovering = true}));
    const std::vector<NodeId> nodes = add_nodes(scheduler, count / 50);
    std::vector<RecoveredContainer> containers;
    for (std::uint64_t app = 1; app <= count / 100; ++app) {
      require(scheduler.recover_app(
          {app}, {.user = "user", .queue = leaf_name(static_cast<std::int64_t>(app % kLifecycleLeaves))}));
      containers.clear();
      for (std::uint64_t id = app * 100; id < (app + 1) * 100; ++id)
        containers.push_back({{id}, {app}, nodes[id % nodes.size()], {1024, 1}});
      require(scheduler.recover_containers(containers));
    }
    require(scheduler.finish_recovery());
    state.PauseTiming();
    require(scheduler.audit());
    if (scheduler.queues().front().containers != state.range(0)) state.SkipWithError("containers were lost");
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(recovery)->Arg(100'000)->Arg(1'000'000)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace allot::bench
