#pragma once

#include <array>
#include <map>
#include <string>

#include "allot/resources.h"
#include "stress/plan/plan.h"

namespace allot::stress {

using ByLabel = std::array<Resources, kLabels.size()>;

// Holds each queue to its maximum while calls are in flight. It errs only on the lenient side: it counts
// the containers that the queue certainly holds, against the highest maximum since the last rest.
class Ceilings {
 public:
  struct Queue {
    std::string path;
    Queue* parent = nullptr;
    double share = 0;
    ByLabel held;
  };

  Queue& queue(const std::string& path);

  // Forgets every container, and every limit but these.
  void reset(const Configuration& configuration, const ByLabel& totals);
  void allow(const Configuration& configuration);
  void grow(int label, const Resources& by) { totals_[label] += by; }

  static void count(Queue& leaf, int label, const Resources& change);
  void check(const Queue& leaf, int label, std::size_t types) const;

 private:
  std::map<std::string, Queue> queues_;
  ByLabel totals_;
};

}  // namespace allot::stress
