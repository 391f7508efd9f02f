#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bench/simulation/cluster.h"

namespace allot::bench {

// Chooses queues for jobs that name none: leaves that can run them, in proportion to guaranteed memory.
class Router {
 public:
  explicit Router(Cluster& cluster);

  // Says why the leaf can never run tasks of this size. A leaf that was created later passes.
  Status check(const std::string& path, const Size& size) const;
  Result<std::string> choose(const Size& size, std::span<const std::string> excluded);

 private:
  struct Leaf {
    std::string path;
    bool open = false;
    Size largest_task;
    double weight = 0;
    std::int64_t chosen = 0;
  };

  [[nodiscard]] bool can_run(const Leaf& leaf, const Size& size) const;

  std::vector<Leaf> leaves_;
  bool memory_only_;
};

}  // namespace allot::bench
