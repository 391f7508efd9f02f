#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "allot/scheduler.h"
#include "bench/simulation/trace.h"

namespace allot::bench {

// A scheduler with a trace's machines as its nodes. A node's tag is its index.
class Cluster {
 public:
  // Declares GPUs if there are any, and makes the largest machine the maximum allocation, unless
  // `config` has its own. Nodes and grants never expire, because idle nodes send no heartbeats.
  static Result<Cluster> create(Config config, std::span<const Machine> machines, unsigned threads);

  Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] std::span<const Machine> machines() const { return machines_; }
  [[nodiscard]] NodeId node(std::size_t index) const { return nodes_[index]; }
  // YARN's default calculator, which overbooks every other resource.
  [[nodiscard]] bool counts_memory_only() const { return memory_only_; }
  // Whether the passing of time alone can end an application.
  [[nodiscard]] bool has_lifetimes() const { return has_lifetimes_; }

  [[nodiscard]] Resources resources_of(const Size& size) const;
  [[nodiscard]] Size size_of(const Resources& resources) const {
    Size size{resources[kMemory], resources[kCores]};
    if (gpu_type_) size[kGpus] = resources[*gpu_type_];
    return size;
  }

  // Refuses a job whose tasks fit no machine that it accepts.
  Status check_fit(const Job& job) const;
  // Machines of one GPU model share a rack, so that a job can blacklist the models that it cannot use.
  [[nodiscard]] std::vector<std::string> racks_unfit_for(const Job& job) const;

  // Machines are of one kind if they have the same size and model.
  [[nodiscard]] std::size_t kinds() const { return kinds_.size(); }
  [[nodiscard]] std::size_t kind_of(std::size_t index) const { return kind_of_[index]; }

 private:
  Cluster(Scheduler scheduler, std::span<const Machine> machines);

  Status add_nodes();

  Scheduler scheduler_;
  std::span<const Machine> machines_;
  bool memory_only_ = true;
  bool has_lifetimes_ = false;
  std::optional<std::size_t> gpu_type_;
  std::vector<NodeId> nodes_;
  std::vector<Machine> kinds_;
  std::vector<std::size_t> kind_of_;
};

}  // namespace allot::bench
