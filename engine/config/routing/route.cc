#include "engine/config/routing.h"
#include "engine/config/routing/creation.h"
#include "engine/config/routing/mapping.h"
#include "engine/config/routing/rules.h"
#include "engine/config/routing/targets.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

Result<Route> find_or_create(const Policy& policy, std::string_view name,
                             std::span<const Partition> partitions) {
  const Result<QueueIndex> found = policy.find(name);
  if (found) return Route{.leaf = *found};
  const Result<std::string> path = full_path(policy, name);
  if (!path) return found.error();
  const QueueIndex nearest = nearest_queue(policy, *path);
  const QueueConfig& queue = policy.queue(nearest);
  if (queue.path == *path && queue.created) return Route{.leaf = nearest};
  if (queue.path == *path || !queue.creates_children) return found.error();
  return create_leaf(policy, *path, partitions);
}

bool may_submit(const Policy& policy, QueueIndex leaf, const Submitter& who) {
  if (!policy.routing->check_access) return true;
  for (QueueIndex index = leaf; index != kNoQueue; index = policy.queue(index).parent) {
    const QueueConfig& queue = policy.queue(index);
    if (queue.submitters.admits(who.user, who.groups) || queue.administrators.admits(who.user, who.groups))
      return true;
  }
  return false;
}

Status check_entry(const Policy& policy, QueueIndex index, const Submitter& who, bool by_rule) {
  const QueueConfig& queue = policy.queue(index);
  if (!queue.leaf) return invalid("{} is not a leaf", queue.path);
  if (queue.created && policy.queue(queue.parent).managed && !by_rule) {
    return fail(ErrorCode::denied, "only a mapping rule can send an application to {}", queue.path);
  }
  if (may_submit(policy, index, who)) return {};
  return fail(ErrorCode::denied, "{} may not submit to {}", who.user, queue.path);
}

}  // namespace

Result<Route> route(const Policy& policy, const Submitter& who, std::span<const Partition> partitions) {
  const Result<std::optional<std::string>> mapped = apply_mapping_rules(policy, who);
  ALLOT_TRY(mapped);
  const std::optional<std::string>& by_rule = *mapped;
  const std::string_view named = who.queue.empty() ? kDefaultQueue : who.queue;
  Result<Route> result = find_or_create(policy, by_rule ? *by_rule : named, partitions);
  ALLOT_TRY(result);
  const Policy& after = result->grown ? *result->grown : policy;
  if (after.queue(result->leaf).reservable) result->leaf = after.queue(result->leaf).children.front();
  ALLOT_TRY(check_entry(after, result->leaf, who, by_rule.has_value()));
  return result;
}

}  // namespace allot
