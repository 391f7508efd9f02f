#include "actors/runtime/stream.h"

namespace allot {

void Stream::post(Batch* batch) {
  add_load(std::ssize(batch->events) - batch->heartbeats_ended);
  batches_.post(batch);
  if (sleepers_.load(std::memory_order_seq_cst) == 0) return;
  // A sleeper holds the mutex from its last look until it waits.
  const std::lock_guard lock(sleep_);
  woken_.notify_all();
}

std::size_t Stream::drain(std::vector<Event>& events) {
  if (!batches_.signalled() || draining_.exchange(true, std::memory_order_acquire)) return 0;
  const std::size_t before = events.size();
  batches_.collect(arrived_);
  for (Batch* batch : arrived_) {
    if (arrived_.size() == 1 && events.empty() && events.capacity() >= batch->events.size()) {
      events.swap(batch->events);
    } else {
      events.insert(events.end(), batch->events.begin(), batch->events.end());
    }
    batches_.recycle(batch);
  }
  draining_.store(false, std::memory_order_release);
  add_load(-static_cast<std::int64_t>(events.size() - before));
  return events.size() - before;
}

void Stream::wait_until(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(sleep_);
  sleepers_.fetch_add(1, std::memory_order_seq_cst);
  woken_.wait_until(lock, deadline, [this] { return batches_.signalled(); });
  sleepers_.fetch_sub(1, std::memory_order_relaxed);
}

}  // namespace allot
