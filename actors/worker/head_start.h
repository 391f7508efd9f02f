#pragma once

#include <algorithm>

#include "actors/hub.h"

namespace allot {

// Estimates what other workers' queues are about to gain from offers on their way to them. The board lags
// by a turn: without this, each worker would send a queue that looks behind twice what it lacks, and offers
// would slosh between workers for ever. Only its worker may call it.
class HeadStart {
 public:
  void begin_turn(Hub& hub, unsigned self, const QueueTree& tree) {
    lead_ = 0;
    for (unsigned worker = 0; worker < hub.workers(); ++worker) {
      const auto coming = static_cast<double>(hub.offers_at(worker).to_gain.load(std::memory_order_relaxed));
      lead_ += worker == self ? -coming : coming / (hub.workers() - 1);
    }
    double used = 1;
    for (PartitionIndex partition = 0; partition < tree.snapshot().partitions.size(); ++partition) {
      used += static_cast<double>(tree.root(partition).used[kMemory]);
    }
    gain_of_offer_ = granted_memory_ / (results_ + 1) * hub.workers() / used;
    if (results_ > kResultsRemembered) {
      granted_memory_ /= 2;
      results_ /= 2;
    }
  }

  void note_arrival() { ++lead_; }
  void note_departure(unsigned workers) { lead_ += 1.0 / (workers - 1); }
  void note_result(const Offer& offer) {
    ++results_;
    for (const Grant& grant : offer.grants) granted_memory_ += static_cast<double>((*grant.size)[kMemory]);
  }

  [[nodiscard]] QueueKey bias() const { return ratio_bias(std::clamp(lead_ * gain_of_offer_, 0.0, 1.0)); }

 private:
  static constexpr double kResultsRemembered = 1024;

  double lead_ = 0;           // How many more offers the average other worker has coming than this one.
  double gain_of_offer_ = 0;  // As a fraction of one worker's usage.
  double granted_memory_ = 0;
  double results_ = 0;
};

}  // namespace allot
