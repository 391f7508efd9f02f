// What it costs to take the first of many and put it back with a new key.

#include <benchmark/benchmark.h>

#include <random>

#include "engine/app/app.h"
#include "engine/support/min_tree.h"
#include "engine/tree/queue_key.h"

namespace allot::bench {
namespace {

template <class Key>
void ordering_rekey_first(benchmark::State& state) {
  constexpr int kSlotBits = 17;
  std::minstd_rand random(1);
  MinTree<Key> order;
  for (std::int64_t slot = 0; slot < state.range(0); ++slot)
    order.set(slot, (Key{random() % 4096} << kSlotBits) | slot);
  for ([[maybe_unused]] auto step : state) {
    const Key first = order.top();
    order.set(static_cast<std::size_t>(first % (Key{1} << kSlotBits)),
              first + (Key{1 + (random() % 4096)} << kSlotBits));
  }
  benchmark::DoNotOptimize(order.top());
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(ordering_rekey_first<QueueKey>)->Arg(10)->Arg(200)->Arg(2000)->Arg(20000);
BENCHMARK(ordering_rekey_first<AppKey>)->Arg(10)->Arg(200)->Arg(2000)->Arg(20000);

}  // namespace
}  // namespace allot::bench
