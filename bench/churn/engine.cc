#include "bench/churn/engine.h"

#include <thread>

#include "bench/churn/locked_engine.h"

namespace allot::bench {
namespace {

class ThroughActors final : public ChurnEngine {
 public:
  explicit ThroughActors(Scheduler& scheduler) : scheduler_(scheduler) {}

  Status exchange(unsigned lane, std::span<const Heartbeat> beats, std::vector<Event>& events) override {
    Status accepted = beats.empty() ? Status() : scheduler_.heartbeat(beats);
    const bool worked = scheduler_.work(lane);
    // With more threads than cores, the thread that this one waits for may need its core.
    if (scheduler_.drain(events, lane) == 0 && !worked) std::this_thread::yield();
    return accepted;
  }

 private:
  Scheduler& scheduler_;
};

class UnderOneLock final : public ChurnEngine {
 public:
  explicit UnderOneLock(Scheduler& scheduler) : engine_(scheduler) {}

  Status exchange(unsigned /*lane*/, std::span<const Heartbeat> beats, std::vector<Event>& events) override {
    if (beats.empty()) {
      std::this_thread::yield();
    } else {
      engine_.exchange(beats, events);
    }
    return {};
  }

 private:
  LockedEngine engine_;
};

}  // namespace

Options ChurnEngine::options_for(EngineKind kind, unsigned threads) {
  const unsigned workers = kind == EngineKind::actors ? threads : 1;
  return {.threads = 0, .workers = workers, .streams = workers};
}

std::unique_ptr<ChurnEngine> ChurnEngine::create(EngineKind kind, Scheduler& scheduler) {
  if (kind == EngineKind::locked) return std::make_unique<UnderOneLock>(scheduler);
  return std::make_unique<ThroughActors>(scheduler);
}

}  // namespace allot::bench
