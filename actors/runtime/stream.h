#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "actors/runtime/mailbox.h"
#include "allot/events.h"

namespace allot {

// Events on their way to the host. Any thread may call anything.
class Stream {
  struct Contents {
    std::vector<Event> events;
    std::int64_t heartbeats_ended = 0;

    void clear() {
      events.clear();
      heartbeats_ended = 0;
    }
    void trim() { free_if_large(events); }
  };

 public:
  using Batch = Mailbox<Contents>::Letter;

  Batch* blank() { return batches_.blank(); }
  void post(Batch* batch);

  // Appends what has arrived. Returns 0 at once if another thread is draining.
  std::size_t drain(std::vector<Event>& events);
  void wait_until(std::chrono::steady_clock::time_point deadline);

  // Heartbeats in flight and events unread. Relaxed: a measure that guards no memory.
  [[nodiscard]] std::int64_t load() const { return load_.load(std::memory_order_relaxed); }
  void add_load(std::int64_t amount) { load_.fetch_add(amount, std::memory_order_relaxed); }

 private:
  Mailbox<Contents> batches_;
  std::atomic<std::int64_t> load_ = 0;
  std::atomic<bool> draining_ = false;  // Acquire and release: hands `arrived_` and the mailbox on.
  std::atomic<int> sleepers_ = 0;       // Sequentially consistent: pairs with the mailbox's signal.
  std::vector<Batch*> arrived_;
  std::mutex sleep_;
  std::condition_variable woken_;
};

}  // namespace allot
