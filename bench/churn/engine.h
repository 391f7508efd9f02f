#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "allot/scheduler.h"

namespace allot::bench {

enum class EngineKind : std::uint8_t {
  actors,  // The scheduler as hosts use it.
  locked,  // The baseline: the same rules under one mutex.
};

// How a driver thread reaches the scheduler.
class ChurnEngine {
 public:
  // The scheduler given to create() must have been made with options_for().
  static Options options_for(EngineKind kind, unsigned threads);
  static std::unique_ptr<ChurnEngine> create(EngineKind kind, Scheduler& scheduler);

  virtual ~ChurnEngine() = default;

  // Sends `beats`, lends the thread for a turn, and appends the events that are ready for `lane`.
  // An error is about the heartbeats alone: none was taken.
  virtual Status exchange(unsigned lane, std::span<const Heartbeat> beats, std::vector<Event>& events) = 0;
};

}  // namespace allot::bench
