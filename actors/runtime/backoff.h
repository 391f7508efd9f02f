#pragma once

#include <chrono>
#include <thread>

namespace allot {

// For a thread that waits for another to finish something short: yields at first, then sleeps.
class Backoff {
 public:
  void pause() {
    if (++pauses_ < kYields) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
  }
  void reset() { pauses_ = 0; }

 private:
  static constexpr unsigned kYields = 256;

  unsigned pauses_ = 0;
};

}  // namespace allot
