#pragma once

// Lets a test act between two atomic steps: yield, stall, or run another worker. Unless the build defines
// ALLOT_STEP_HOOKS, at_step() compiles to nothing.

#include <atomic>
#include <cstdint>

namespace allot {

// Each names what has just happened.
enum class Step : std::uint8_t {
  lane_read,
  lane_claimed,
  lane_adjusted,
  notice_written,
  pool_top_read,
  ticket_taken,
  letter_queued,
  signal_cleared,
  letters_dequeued,
  runner_idle,
  letters_handled,
  board_published,
  parcels_posted,
  events_posted,
};

#ifdef ALLOT_STEP_HOOKS
inline constexpr bool kStepHooks = true;
#else
inline constexpr bool kStepHooks = false;
#endif

// Relaxed: it points to code, and must not order the threads that it is there to test.
inline std::atomic<void (*)(Step)> step_hook = nullptr;

inline void at_step([[maybe_unused]] Step step) {
  if constexpr (kStepHooks) {
    if (const auto hook = step_hook.load(std::memory_order_relaxed)) hook(step);
  }
}

}  // namespace allot
