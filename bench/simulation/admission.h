#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bench/simulation/cluster.h"
#include "bench/simulation/job_outcome.h"
#include "bench/simulation/router.h"

namespace allot::bench {

// Takes each job from its arrival to its end as an application, whose tag is the job's index.
class Admission {
 public:
  Admission(Cluster& cluster, std::span<const Job> jobs, std::span<JobOutcome> outcomes, std::int64_t users);

  void arrive(std::size_t job);
  // Submits the oldest job that waits and may have a chance. False if there is none.
  bool submit_next();
  void finish(std::size_t job, Millis now);
  void expire(std::size_t job);
  // For when the cluster is idle and still grants nothing.
  void give_up_oldest();

  [[nodiscard]] std::size_t live() const { return live_.size(); }
  [[nodiscard]] std::size_t resolved() const { return resolved_; }
  [[nodiscard]] std::int64_t tasks_asked() const { return tasks_asked_; }

 private:
  // Jobs of one queue and user meet the same application limits, so only the oldest need try.
  using LineKey = std::pair<std::string, std::string>;

  struct Route {
    std::string queue;
    std::vector<std::string> tried;
  };

  [[nodiscard]] LineKey line_of(std::size_t job) const;
  void join_line(std::size_t job);
  void leave_line(std::size_t job);
  Status start(std::size_t job, AppId app);
  void retire(std::size_t job);
  void try_elsewhere(std::size_t job, const std::string& why);
  void refuse(std::size_t job, const std::string& why);

  Cluster& cluster_;
  Router router_;
  std::span<const Job> jobs_;
  std::span<JobOutcome> outcomes_;
  std::int64_t users_;
  std::vector<Route> routes_;
  std::map<LineKey, std::set<std::size_t>> lines_;
  std::set<std::size_t> ready_;      // Heads of lines.
  std::set<std::size_t> held_back_;  // Heads that met a limit since an application last ended.
  std::map<std::size_t, AppId> live_;
  std::size_t resolved_ = 0;
  std::int64_t tasks_asked_ = 0;  // Less those that were withdrawn.
};

}  // namespace allot::bench
