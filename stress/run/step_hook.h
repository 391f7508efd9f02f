#pragma once

#include <functional>
#include <utility>

#include "engine/support/step_hook.h"

namespace allot::stress {

// While it lives, every thread calls `act` between the scheduler's atomic steps, in builds that have step
// hooks. One at a time, and it must outlive any thread that is in a scheduler.
class StepHook {
 public:
  explicit StepHook(std::function<void(Step)> act) {
    act_ = std::move(act);
    step_hook.store([](Step step) { act_(step); }, std::memory_order_relaxed);
  }
  StepHook(const StepHook&) = delete;
  StepHook& operator=(const StepHook&) = delete;
  ~StepHook() { step_hook.store(nullptr, std::memory_order_relaxed); }

 private:
  static inline std::function<void(Step)> act_;
};

}  // namespace allot::stress
