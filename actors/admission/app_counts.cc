#include "actors/admission/app_counts.h"

#include "engine/support/errors.h"

namespace allot {
namespace {

using ByUser = absl::flat_hash_map<std::string, std::int64_t>;

std::int64_t count_of(const ByUser& counts, const std::string& user) {
  const auto found = counts.find(user);
  return found == counts.end() ? 0 : found->second;
}

void change_count(ByUser& counts, const std::string& user, int change) {
  if ((counts[user] += change) == 0) counts.erase(user);
}

}  // namespace

Status AppCounts::check_room(const Policy& policy, const AppLimits& limits, QueueIndex leaf,
                             const std::string& user) const {
  const std::string& path = policy.queue(leaf).path;
  for (QueueIndex at = leaf; at != kNoQueue; at = policy.queue(at).parent) {
    if (policy.queue(at).stopped)
      return fail(ErrorCode::not_ready, "queue {} is stopped", policy.queue(at).path);
  }
  if (std::ssize(queue(leaf).apps) >= limits.per_queue) {
    return fail(ErrorCode::limit, "queue {} is at its limit of {} applications", path, limits.per_queue);
  }
  if (count_of(queue(leaf).running_by_user, user) >= limits.per_user) {
    return fail(ErrorCode::limit, "user {} is at the limit of {} applications in queue {}", user,
                limits.per_user, path);
  }
  return {};
}

Status AppCounts::check_cluster_room(const Policy& policy) const {
  if (total_ >= policy.max_applications) {
    return fail(ErrorCode::limit, "the cluster is at its limit of {} applications", policy.max_applications);
  }
  return {};
}

bool AppCounts::may_run(const Policy& policy, const Seat& seat) const {
  for (QueueIndex at = seat.leaf; at != kNoQueue; at = policy.queue(at).parent) {
    if (queue(at).running >= policy.queue(at).max_parallel_apps) return false;
  }
  return count_of(running_by_user_, seat.user) < policy.max_parallel_apps_of(seat.user);
}

void AppCounts::add(const Policy& policy, Seat& seat) {
  if (queues_.size() < policy.queues.size()) queues_.resize(policy.queues.size());
  ++total_;
  queues_[seat.leaf].apps.insert(seat.id);
  if (seat.running) {
    count_running(policy, seat, 1);
  } else {
    held_.add({seat.leaf, seat.user}, seat.id, &seat);
  }
}

void AppCounts::remove(const Policy& policy, Seat& seat) {
  --total_;
  queues_[seat.leaf].apps.erase(seat.id);
  if (seat.running) {
    count_running(policy, seat, -1);
  } else {
    held_.remove({seat.leaf, seat.user}, seat.id);
  }
}

void AppCounts::promote(const Policy& policy, absl::FunctionRef<void(const Seat&)> started) {
  held_.let_through([&](Seat* seat) {
    if (!may_run(policy, *seat)) return false;
    seat->running = true;
    count_running(policy, *seat, 1);
    started(*seat);
    return true;
  });
}

void AppCounts::count_running(const Policy& policy, const Seat& seat, int change) {
  for (QueueIndex at = seat.leaf; at != kNoQueue; at = policy.queue(at).parent) queues_[at].running += change;
  change_count(queues_[seat.leaf].running_by_user, seat.user, change);
  change_count(running_by_user_, seat.user, change);
}

std::shared_ptr<const void> AppCounts::tenancy(QueueIndex leaf) {
  std::shared_ptr<const void> tenancy = queues_[leaf].tenancy.lock();
  if (!tenancy) queues_[leaf].tenancy = tenancy = std::make_shared<char>();
  return tenancy;
}

}  // namespace allot
