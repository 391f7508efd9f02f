#pragma once

#include <concurrentqueue/concurrentqueue.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <limits>
#include <vector>

#include "actors/runtime/pool.h"
#include "engine/support/step_hook.h"

namespace allot {

// Letters from any thread to one reader at a time, in causal order: if one post() returned before another
// began, on whatever threads, the first is read first. ConcurrentQueue keeps order only within a thread,
// so each letter takes a ticket and the reader sorts.
template <class Contents>
class Mailbox {
  struct Ticketed : Contents {
    std::uint64_t ticket = 0;
  };

 public:
  using Letter = typename Pool<Ticketed>::Item;
  static constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();

  // Any thread. A blank keeps the memory of its last use, so a warm mailbox allocates nothing.
  Letter* blank() { return blanks_.take(); }

  // Any thread.
  void post(Letter* letter) {
    // Release: pairs with the acquire in collect(). A reader that sees this ticket taken therefore finds
    // every letter that was posted before this call.
    letter->ticket = tickets_.fetch_add(1, std::memory_order_release);
    at_step(Step::ticket_taken);
    if (!queue_.enqueue(letter)) std::terminate();  // Out of memory.
    at_step(Step::letter_queued);
    signal();
  }

  // Any thread. Sequentially consistent, like signalled(): each pairs with a flag that a thread sets
  // before its last look and then sleeps, so either the sleeper sees the letter or the sender the sleeper.
  void signal() { signalled_.exchange(true, std::memory_order_seq_cst); }
  [[nodiscard]] bool signalled() const { return signalled_.load(std::memory_order_seq_cst); }

  // The reader. Replaces `letters` with up to `most`, in order.
  void collect(std::vector<Letter*>& letters, std::size_t most = kAll) {
    // Acquires from signal(). Whoever posts too late for this collection signals again.
    signalled_.exchange(false, std::memory_order_seq_cst);
    at_step(Step::signal_cleared);
    const std::uint64_t horizon = tickets_.load(std::memory_order_acquire);
    std::array<Letter*, 64> some;  // NOLINT(*-member-init): filled by the call
    for (std::size_t count = some.size(); count == some.size();) {
      count = queue_.try_dequeue_bulk(some.begin(), some.size());
      early_.insert(early_.end(), some.begin(), some.begin() + count);
    }
    at_step(Step::letters_dequeued);
    std::ranges::sort(early_, {}, &Letter::ticket);
    // A letter past the horizon may have overtaken one that it must follow.
    auto end = std::ranges::lower_bound(early_, horizon, {}, &Letter::ticket);
    if (static_cast<std::size_t>(end - early_.begin()) > most) {
      end = early_.begin() + static_cast<std::ptrdiff_t>(most);
      signal();
    }
    letters.assign(early_.begin(), end);
    crowded_ = letters.size() > kCrowd;
    early_.erase(early_.begin(), end);
  }

  // The reader. After a crowd of letters the pool is deep, and over time each blank in it would come to keep
  // the memory of the largest letter. So those of a crowd give up what they have beyond a little.
  void recycle(Letter* letter) {
    letter->clear();
    if constexpr (requires { letter->trim(); }) {
      if (crowded_) letter->trim();
    }
    blanks_.give(letter);
  }

 private:
  static constexpr std::size_t kCrowd = 256;

  Pool<Ticketed> blanks_;
  alignas(64) std::atomic<std::uint64_t> tickets_ = 0;
  std::atomic<bool> signalled_ = false;
  alignas(64) moodycamel::ConcurrentQueue<Letter*> queue_;
  alignas(64) std::vector<Letter*> early_;  // Taken from the queue and not yet given to the reader.
  bool crowded_ = false;
};

}  // namespace allot
