// What it costs to charge a shared queue, claim by claim and through a lease.

#include <benchmark/benchmark.h>

#include <memory>

#include "engine/ledger/lease.h"

namespace allot::bench {
namespace {

const std::shared_ptr<Account> kAccount = std::make_shared<Account>();
constexpr Resources kContainer{2048, 1};
constexpr Resources kMaximum{kMaxAmount, kMaxAmount};
constexpr std::size_t kLedgerLanes = 2;

void ledger_claim_each(benchmark::State& state) {
  for ([[maybe_unused]] auto step : state) {
    benchmark::DoNotOptimize(kAccount->claim(kContainer, kMaximum, kLedgerLanes));
    kAccount->adjust(Resources{} - kContainer, kLedgerLanes);
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(ledger_claim_each)->Threads(1)->Threads(2)->UseRealTime();

// The argument is the number of grants in a turn.
void ledger_through_lease(benchmark::State& state) {
  const Calculator calculator(true, {1024, 1});
  const Amount<4> size = kContainer.as<4>();
  Lease lease(kAccount, kLedgerLanes);
  for ([[maybe_unused]] auto step : state) {
    for (std::int64_t grant = 0; grant < state.range(0); ++grant) {
      benchmark::DoNotOptimize(lease.secure(calculator, size, kMaximum, true));
      lease.record(size);
      lease.record(Amount<4>{} - size);
    }
    lease.settle();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(ledger_through_lease)->Arg(1)->Arg(2048)->Threads(1)->Threads(2)->UseRealTime();

}  // namespace
}  // namespace allot::bench
