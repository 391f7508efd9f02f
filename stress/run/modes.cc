#include "stress/run/modes.h"

#include <algorithm>
#include <thread>

#include "stress/run/step_hook.h"

namespace allot::stress {
namespace {

constexpr int kDeepestNesting = 2;
// Starting a thread costs as much as dozens of calls.
constexpr int kThreadedScale = 16;
constexpr std::size_t kMostThreadedPhases = 10;

// The ledger's steps are few among the mailboxes', and are where a race would break a limit.
bool interrupts(Random& random, Step step, int rarity) {
  return random.one_in(step <= Step::lane_adjusted ? 2 : rarity);
}

}  // namespace

// Another worker's whole turn, run between two atomic steps, stands for a thread being preempted there.
Totals simulate(const Plan& plan, bool trace) {
  Episode episode(plan, 1, trace);
  Random random(~plan.seed);
  const int rarity = random.pick({4, 32, 1000});
  int depth = 0;
  const StepHook hook([&](Step step) {
    if (depth == kDeepestNesting || !interrupts(random, step, rarity)) return;
    ++depth;
    episode.scheduler().work();
    --depth;
  });
  return episode.run();
}

Totals run_on_threads(std::uint64_t seed, unsigned threads) {
  Plan plan = make_plan(seed, kThreadedScale);
  plan.phases.resize(std::min(plan.phases.size(), kMostThreadedPhases));
  plan.options.seed.reset();
  plan.options.threads = seed % 2 == 0 ? threads / 2 : 0;
  plan.options.workers = std::max(plan.options.workers, plan.options.threads);
  // A short sleep, since a yield does nothing on an idle machine and costs milliseconds on a busy one.
  const StepHook hook([](Step step) {
    thread_local Random random(std::hash<std::thread::id>{}(std::this_thread::get_id()));
    if (interrupts(random, step, 64)) std::this_thread::sleep_for(std::chrono::microseconds(1));
  });
  return Episode(plan, threads - plan.options.threads).run();
}

}  // namespace allot::stress
