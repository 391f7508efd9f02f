#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "allot/scheduler.h"

namespace allot::bench {

// The baseline: the same node and queue rules, called directly under one mutex, with no mailbox, stream
// or shared account. Any thread may call exchange().
class LockedEngine {
 public:
  // The scheduler has no threads, one worker and one stream, and has settled.
  explicit LockedEngine(Scheduler& scheduler) : core_(core_of(scheduler)) {}

  // Appends every event of these heartbeats.
  void exchange(std::span<const Heartbeat> beats, std::vector<Event>& out);

 private:
  Core& core_;
  std::mutex mutex_;
};

}  // namespace allot::bench
