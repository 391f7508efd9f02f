#pragma once

#include <absl/container/btree_set.h>
#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "allot/ids.h"
#include "engine/config/shares.h"
#include "engine/support/waiting_line.h"

namespace allot {

// An application, as the limits on numbers of applications see it.
struct Seat {
  AppId id;
  QueueIndex leaf = kNoQueue;
  std::string user;
  bool running = false;  // Past the parallel limits.
};

// How many applications each queue and user has, and which of them the parallel limits hold back.
// Under the admission lock. A seat must stay where it is from add() to remove().
class AppCounts {
 public:
  // Whether the leaf can take one more from this user.
  Status check_room(const Policy& policy, const AppLimits& limits, QueueIndex leaf,
                    const std::string& user) const;
  Status check_cluster_room(const Policy& policy) const;
  [[nodiscard]] bool may_run(const Policy& policy, const Seat& seat) const;

  void add(const Policy& policy, Seat& seat);
  void remove(const Policy& policy, Seat& seat);
  // Starts, oldest first, the held ones that may run now.
  void promote(const Policy& policy, absl::FunctionRef<void(const Seat&)> started);

  [[nodiscard]] const absl::btree_set<AppId>& apps_in(QueueIndex leaf) const { return queue(leaf).apps; }

  // Each application has a copy for as long as it is on the leaf's books, which is until its last
  // container has ended. A leaf that is tenanted must stay a leaf.
  std::shared_ptr<const void> tenancy(QueueIndex leaf);
  [[nodiscard]] bool tenanted(QueueIndex leaf) const { return !queue(leaf).tenancy.expired(); }

 private:
  struct Queue {
    std::int64_t running = 0;  // In the whole subtree.
    absl::btree_set<AppId> apps;
    absl::flat_hash_map<std::string, std::int64_t> running_by_user;
    std::weak_ptr<const void> tenancy;
  };

  [[nodiscard]] const Queue& queue(QueueIndex index) const {
    return index < queues_.size() ? queues_[index] : empty_;
  }
  void count_running(const Policy& policy, const Seat& seat, int change);

  std::vector<Queue> queues_;
  Queue empty_;
  std::int64_t total_ = 0;
  absl::flat_hash_map<std::string, std::int64_t> running_by_user_;
  WaitingLine<std::pair<QueueIndex, std::string>, AppId, Seat*> held_;
};

}  // namespace allot
