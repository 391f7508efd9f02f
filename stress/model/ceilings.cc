#include "stress/model/ceilings.h"

#include <algorithm>

#include "stress/model/violation.h"

namespace allot::stress {
namespace {

// The scheduler multiplies shares as 32-bit floats.
constexpr double kRounding = 1.00001;

}  // namespace

Ceilings::Queue& Ceilings::queue(const std::string& path) {
  const auto [at, made] = queues_.try_emplace(path, Queue{path});
  if (const std::size_t dot = path.rfind('.'); made && dot != std::string::npos)
    at->second.parent = &queue(path.substr(0, dot));
  return at->second;
}

void Ceilings::reset(const Configuration& configuration, const ByLabel& totals) {
  totals_ = totals;
  for (auto& [path, queue] : queues_) queue = {path, queue.parent};
  allow(configuration);
}

void Ceilings::allow(const Configuration& configuration) {
  for (const auto& [path, share] : configuration.maximum_share) {
    double& highest = queue(path).share;
    highest = std::max(highest, share);
  }
}

void Ceilings::count(Queue& leaf, int label, const Resources& change) {
  for (Queue* queue = &leaf; queue != nullptr; queue = queue->parent) queue->held[label] += change;
}

void Ceilings::check(const Queue& leaf, int label, std::size_t types) const {
  for (const Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    // A created queue has no maximum of its own.
    for (std::size_t type = 0; type < types && queue->share > 0; ++type) {
      const auto most =
          static_cast<std::int64_t>(static_cast<double>(totals_[label][type]) * queue->share * kRounding);
      require(queue->held[label][type] <= most, "queue {} holds {} of resource {}, past its maximum of {}",
              queue->path, queue->held[label][type], type, most);
    }
  }
}

}  // namespace allot::stress
