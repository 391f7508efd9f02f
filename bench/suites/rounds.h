#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

#include "bench/suites/support.h"

namespace allot::bench {

// Heartbeats nodes in turn, a batch at a time, each completing all that it was granted the time before.
// Unlike the churn driver it shows the caller every event.
class Rounds {
 public:
  Rounds(Scheduler& scheduler, std::vector<NodeId> nodes)
      : scheduler_(scheduler), nodes_(std::move(nodes)), running_(nodes_.size()) {}

  template <class OnEvent>
  void beat(OnEvent on_event) {
    const std::size_t end = std::min(next_ + kBatch, nodes_.size());
    beats_.clear();
    for (std::size_t node = next_; node < end; ++node) beats_.push_back({nodes_[node], running_[node]});
    require(scheduler_.heartbeat(beats_));
    for (; next_ < end; ++next_) running_[next_].clear();
    next_ %= nodes_.size();
    for (std::size_t unanswered = beats_.size(); unanswered > 0; events_.clear()) {
      scheduler_.drain(events_, 0, std::chrono::milliseconds(1));
      for (const Event& event : events_) {
        if (event.kind == EventKind::granted) running_[event.node_tag].push_back(event.container);
        if (event.kind == EventKind::offered) --unanswered;
        on_event(event);
      }
    }
  }

 private:
  static constexpr std::size_t kBatch = 256;

  Scheduler& scheduler_;
  std::vector<NodeId> nodes_;
  std::vector<std::vector<ContainerId>> running_;
  std::vector<Heartbeat> beats_;
  std::vector<Event> events_;
  std::size_t next_ = 0;
};

}  // namespace allot::bench
