#pragma once

#include <functional>

namespace allot::stress {

// Runs `job` in a child process, so that a crash or a hang is a failure like any other. True if it returned.
// What it throws is printed. The calling process must have no other threads.
bool passes_in_child(const std::function<void()>& job, bool silent = false);

// In the child: it fails unless it ends, or calls this again, within that time.
void expect_progress_within(unsigned seconds);

}  // namespace allot::stress
