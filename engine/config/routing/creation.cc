#include "engine/config/routing/creation.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <cassert>

#include "engine/config/capacity/managed.h"
#include "engine/config/keys/text.h"
#include "engine/config/load/queue.h"
#include "engine/config/load/siblings.h"
#include "engine/config/load/tree.h"
#include "engine/config/routing/targets.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

Status check_depth(const Policy& policy, QueueIndex nearest, std::string_view path) {
  while (policy.queue(nearest).created) nearest = policy.queue(nearest).parent;
  const QueueConfig& configured = policy.queue(nearest);
  if (std::ranges::count(path.substr(configured.path.size()), '.') > configured.max_created_depth) {
    return invalid("cannot create {}: at most {} levels may be created below {}", path,
                   configured.max_created_depth, configured.path);
  }
  if (std::ranges::count(path, '.') < kMaxQueueDepth) return {};
  return invalid("cannot create {}: the tree would have more than {} levels", path, kMaxQueueDepth);
}

Status check_room(const Policy& policy, const QueueConfig& parent, const QueueConfig& child) {
  if (std::ssize(parent.children) >= parent.max_children) {
    return fail(ErrorCode::limit, "cannot create {}: {} has its limit of {} children", child.path,
                parent.path, parent.max_children);
  }
  if (free_index(policy, 0) >= kMaxQueues) {
    return fail(ErrorCode::limit, "cannot create {}: there are {} queues", child.path, kMaxQueues);
  }
  if (parent.managed || !policy.legacy_capacities) return {};
  std::vector<const QueueConfig*> siblings = children_of(policy, parent);
  const bool had_weights = notation_of(parent, siblings) == Notation::weight;
  siblings.push_back(&child);
  if (had_weights && notation_of(parent, siblings) == Notation::weight) return {};
  return invalid("cannot create {}: in legacy mode it and its siblings must all have weights", child.path);
}

Result<QueueIndex> add_child(Policy& policy, QueueIndex parent_index, std::string_view name, bool leaf,
                             std::span<const Partition> partitions) {
  QueueConfig parent = policy.queue(parent_index);
  Findings findings;
  const Keys scheduler = Keys(*policy.settings, findings).within(kSchedulerPrefix);
  QueueConfig child =
      read_queue(source_of(policy, scheduler, &parent, name, origin_under(parent), leaf), nullptr);
  if (findings.error) return invalid("cannot create {}: {}", child.path, findings.error->message);
  child.parent = parent_index;
  child.serial = ++policy.last_serial;
  ALLOT_TRY(check_room(policy, parent, child));
  if (parent.managed) ALLOT_TRY(endow_new_leaf(policy, partitions, child));
  const QueueIndex index = free_index(policy, 0);
  parent.children.push_back(index);
  put_queue(policy, index, std::make_shared<QueueConfig>(std::move(child)));
  put_queue(policy, parent_index, std::make_shared<QueueConfig>(std::move(parent)));
  policy.reindex();
  return index;
}

}  // namespace

QueueIndex nearest_queue(const Policy& policy, std::string_view path) {
  QueueIndex nearest = kRoot;
  for (std::size_t end = path.find('.'); end != std::string_view::npos;) {
    end = path.find('.', end + 1);
    const QueueIndex next = policy.index_of(path.substr(0, end));
    if (next == kNoQueue) break;
    nearest = next;
  }
  return nearest;
}

Result<Route> create_leaf(const Policy& policy, std::string_view path,
                          std::span<const Partition> partitions) {
  QueueIndex index = nearest_queue(policy, path);
  ALLOT_TRY(check_depth(policy, index, path));
  const std::vector<std::string_view> names = split(path.substr(policy.queue(index).path.size() + 1), '.');
  auto grown = std::make_shared<Policy>(policy);
  for (std::size_t level = 0; level < names.size(); ++level) {
    const Result<QueueIndex> child =
        add_child(*grown, index, names[level], level + 1 == names.size(), partitions);
    ALLOT_TRY(child);
    index = *child;
  }
  return Route{index, std::move(grown)};
}

std::optional<Duration> idle_lifetime(const Policy& policy, QueueIndex created) {
  return policy.queue(created).removed_when_idle ? std::optional(policy.idle_queue_lifetime) : std::nullopt;
}

PolicyPtr without_queues(const Policy& policy, std::span<const QueueIndex> created) {
  auto next = std::make_shared<Policy>(policy);
  absl::flat_hash_set<QueueIndex> parents;
  for (const QueueIndex index : created) {
    assert(policy.queue(index).created && policy.queue(index).children.empty());
    parents.insert(policy.queue(index).parent);
    next->queues[index] = nullptr;
  }
  for (const QueueIndex index : parents) {
    auto parent = std::make_shared<QueueConfig>(policy.queue(index));
    std::erase_if(parent->children, [&](QueueIndex child) { return next->queues[child] == nullptr; });
    next->queues[index] = std::move(parent);
  }
  next->reindex();
  return next;
}

}  // namespace allot
