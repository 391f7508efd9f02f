#include "stress/run/campaign.h"

#include <sys/mman.h>

#include <chrono>
#include <new>

#include "stress/model/violation.h"
#include "stress/run/isolation.h"
#include "stress/run/modes.h"
#include "stress/run/shrink.h"

namespace allot::stress {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t kReplayEvery = 16;
// Thousands of times what a seed takes, so that only a hang gets there.
constexpr unsigned kSimulatedSeedSeconds = 30;
constexpr unsigned kThreadedSeedSeconds = 300;
constexpr unsigned kTrialSeconds = 5;
constexpr std::chrono::seconds kShrinkingTime{30};

Totals run_seed(const Campaign& campaign, std::uint64_t seed) {
  expect_progress_within(campaign.threads > 0 ? kThreadedSeedSeconds : kSimulatedSeedSeconds);
  if (campaign.threads > 0) return run_on_threads(seed, campaign.threads);
  const Plan plan = make_plan(seed);
  const Totals totals = simulate(plan);
  require(seed % kReplayEvery != 0 || simulate(plan) == totals, "a second run of the seed went differently");
  return totals;
}

bool simulation_fails(const Plan& plan, bool trace) {
  const auto job = [&] {
    expect_progress_within(kTrialSeconds);
    simulate(plan, trace);
  };
  return !passes_in_child(job, !trace);
}

void print_shrunk_case(std::uint64_t seed) {
  const Clock::time_point deadline = Clock::now() + kShrinkingTime;
  const Plan plan = shrink(make_plan(seed), [&](const Plan& smaller) {
    return Clock::now() < deadline && simulation_fails(smaller, false);
  });
  fmt::print("\nA shrunk case, with {} workers and {} streams:\n", plan.options.workers,
             plan.options.streams);
  for (const auto& [key, entry] : plan.configurations.front().config.entries())
    fmt::print("  {}={}\n", key, entry.value);
  simulation_fails(plan, true);
}

// The child counts here, so the count names the seed even after a crash.
Totals& shared_totals() {
  static void* const memory =
      mmap(nullptr, sizeof(Totals), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return *new (memory) Totals;
}

}  // namespace

bool run_campaign(const Campaign& campaign) {
  Totals& totals = shared_totals();
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(campaign.seconds);
  const bool passed = passes_in_child([&] {
    do {
      totals.add(run_seed(campaign, campaign.first_seed + totals.seeds));
    } while (totals.seeds < campaign.seeds && Clock::now() < deadline);
  });

  const std::uint64_t next_seed = campaign.first_seed + totals.seeds;
  if (!passed) {
    if (campaign.threads == 0 && campaign.shrinks) print_shrunk_case(next_seed);
    const std::string mode =
        campaign.threads == 0 ? "--simulate" : fmt::format("--threads {}", campaign.threads);
    fmt::print("To repeat: allot-stress {} --seed {} --seeds 1\n", mode, next_seed);
  } else if (campaign.threads == 0) {
    fmt::print("digest: {:016x}\n", totals.digest);
  }
  fmt::print("{}: {} seeds, {} calls, {} grants, {} recounts, {} events checked\n", passed ? "ok" : "FAILED",
             totals.seeds, totals.calls, totals.grants, totals.rests, totals.events);
  return passed;
}

}  // namespace allot::stress
