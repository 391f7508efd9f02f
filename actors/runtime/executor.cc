#include "actors/runtime/executor.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <limits>
#include <thread>
#include <utility>

#include "actors/runtime/backoff.h"
#include "engine/support/step_hook.h"

namespace allot {
namespace {

constexpr std::size_t kWholeMailbox = std::numeric_limits<std::size_t>::max();
// Waking a parked thread takes tens of microseconds, so an idle runner lingers for about as long.
constexpr int kIdleRounds = 64;
// Then it goes to the back of the arena, in case the process allows fewer threads than there are runners.
constexpr int kRoundsInTask = 4096;

}  // namespace

struct Executor::Arena {
  explicit Arena(unsigned threads) : tasks(static_cast<int>(threads), 0) {
    // oneTBB keeps one core for the calling thread unless it is told otherwise.
    constexpr auto kParallelism = tbb::global_control::max_allowed_parallelism;
    if (tbb::global_control::active_value(kParallelism) < threads + 1)
      parallelism.emplace(kParallelism, threads + 1);
    tasks.initialize();
  }

  std::optional<tbb::global_control> parallelism;
  tbb::task_arena tasks;
};

Executor::Executor(unsigned threads, std::optional<std::uint64_t> seed)
    : threads_(threads), seeded_(seed.has_value()), random_(seed.value_or(0)) {}

Executor::~Executor() = default;

void Executor::start(std::vector<Runnable*> workers) {
  workers_ = std::move(workers);
  runners_ = std::vector<Runner>(std::min<std::size_t>(threads_, workers_.size()));
  if (!runners_.empty()) arena_ = std::make_unique<Arena>(static_cast<unsigned>(runners_.size()));
}

void Executor::stop() {
  stopping_.store(true, std::memory_order_relaxed);
  for (Backoff backoff; tasks_.load(std::memory_order_acquire) != 0;) backoff.pause();
}

void Executor::schedule(unsigned runner) {
  std::atomic<bool>& scheduled = runners_[runner].scheduled;
  if (!scheduled.load(std::memory_order_seq_cst) && !scheduled.exchange(true, std::memory_order_seq_cst))
    enqueue(runner);
}

void Executor::enqueue(unsigned runner) {
  tasks_.fetch_add(1, std::memory_order_relaxed);
  arena_->tasks.enqueue([this, runner] {
    run(runner);
    tasks_.fetch_sub(1, std::memory_order_release);
  });
}

void Executor::run(unsigned runner) {
  for (int round = 0, idle = 0; round < kRoundsInTask && idle < kIdleRounds; ++round) {
    if (stopping_.load(std::memory_order_relaxed)) return;
    idle = serve(runner) ? 0 : idle + 1;
    if (idle > 0) std::this_thread::yield();
  }
  at_step(Step::runner_idle);
  runners_[runner].scheduled.store(false, std::memory_order_seq_cst);
  if (has_work(runner)) schedule(runner);
}

bool Executor::serve(unsigned runner) {
  bool served = false;
  for (std::size_t worker = runner; worker < workers_.size(); worker += runners_.size()) {
    served |= workers_[worker]->try_turn(kWholeMailbox);
  }
  return served;
}

bool Executor::has_work(unsigned runner) const {
  for (std::size_t worker = runner; worker < workers_.size(); worker += runners_.size()) {
    if (workers_[worker]->has_work()) return true;
  }
  return false;
}

bool Executor::work(unsigned worker) {
  if (worker >= workers_.size()) return false;
  if (!seeded_) return workers_[worker]->try_turn(kWholeMailbox);
  const std::uint64_t bits = draw();
  return workers_[worker]->try_turn(bits % 4 == 0 ? 1 + ((bits >> 2U) % 4) : kWholeMailbox);
}

bool Executor::work() {
  const auto count = static_cast<unsigned>(workers_.size());
  const auto first = seeded_ ? static_cast<unsigned>(draw() % count) : 0;
  bool worked = false;
  // A seeded run stops at the first turn, so that any worker can fall behind the others.
  for (unsigned at = 0; at < count && !(seeded_ && worked); ++at) worked |= work((first + at) % count);
  return worked;
}

// SplitMix64, which needs only a counter and so suits several threads.
std::uint64_t Executor::draw() {
  std::uint64_t bits = random_.fetch_add(0x9e3779b97f4a7c15, std::memory_order_relaxed);
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

}  // namespace allot
