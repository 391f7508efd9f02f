#pragma once

#include <algorithm>
#include <atomic>
#include <limits>
#include <vector>

namespace allot::bench {

// Keeps the lanes of one run in step. Otherwise a faster thread's nodes would churn more often than the
// rest, and so would the queues whose containers they happen to hold.
class Pace {
 public:
  explicit Pace(unsigned lanes) : lanes_(lanes), unfinished_(lanes) {}

  // Notes how many rounds `lane` has sent, and says whether it may send more.
  bool may_send(unsigned lane, double rounds) {
    publish(lane, rounds);
    return std::ranges::all_of(lanes_, [&](const Sent& other) {
      return rounds <= other.rounds.load(std::memory_order_relaxed) + kMostLead;
    });
  }
  void stop_sending(unsigned lane) { publish(lane, std::numeric_limits<double>::infinity()); }

  // A lane has finished when its own heartbeats are answered. Others' may still need its worker.
  void finish_lane() { --unfinished_; }
  [[nodiscard]] bool all_finished() const { return unfinished_ == 0; }

 private:
  static constexpr double kMostLead = 1;

  struct alignas(128) Sent {
    std::atomic<double> rounds = 0;
  };

  void publish(unsigned lane, double rounds) {
    std::atomic<double>& sent = lanes_[lane].rounds;
    if (sent.load(std::memory_order_relaxed) != rounds) sent.store(rounds, std::memory_order_relaxed);
  }

  std::vector<Sent> lanes_;
  std::atomic<unsigned> unfinished_;
};

}  // namespace allot::bench
