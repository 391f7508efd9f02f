// An application's priority and lifetime.

#include <algorithm>

#include "engine/config/keys/text.h"
#include "engine/config/routing.h"
#include "engine/config/routing/rules.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

// Of several grants that admit the user, the one with the lowest maximum gives the default.
int default_priority(const RoutingRules& rules, const QueueConfig& leaf, const Submitter& who) {
  if (!rules.check_access) return leaf.default_priority;
  for (const PriorityGrant& grant : leaf.priority_grants) {
    if (grant.holders.admits(who.user, who.groups)) return grant.usual.value_or(leaf.default_priority);
  }
  return leaf.default_priority;
}

Result<int> permitted(const RoutingRules& rules, const QueueConfig& leaf, const Submitter& who, int wanted) {
  const int priority = std::min(wanted, rules.max_priority);
  const auto allows = [&](const PriorityGrant& grant) {
    return priority <= grant.maximum && grant.holders.admits(who.user, who.groups);
  };
  if (!rules.check_access || leaf.priority_grants.empty() ||
      std::ranges::any_of(leaf.priority_grants, allows)) {
    return priority;
  }
  return fail(ErrorCode::denied, "{} may not use priority {} in {}", who.user, priority, leaf.path);
}

// The nearest mapping on the way up counts. One on root does not.
std::optional<int> workflow_priority(const Policy& policy, QueueIndex leaf, std::string_view workflow) {
  const auto& priorities = policy.routing->workflow_priorities;
  if (workflow.empty() || priorities.empty()) return std::nullopt;
  for (QueueIndex index = leaf; index != kRoot; index = policy.queue(index).parent) {
    const auto found = priorities.find({policy.queue(index).path, lower_case(workflow)});
    if (found != priorities.end()) return found->second;
  }
  return std::nullopt;
}

std::optional<Duration> as_limit(std::int64_t seconds) {
  constexpr std::int64_t kCentury = std::chrono::seconds(std::chrono::years(100)).count();
  if (seconds <= 0) return std::nullopt;
  return std::chrono::seconds(std::min(seconds, kCentury));
}

}  // namespace

Result<int> app_priority(const Policy& policy, QueueIndex leaf, const Submitter& who,
                         std::optional<int> wanted) {
  const RoutingRules& rules = *policy.routing;
  const QueueConfig& queue = policy.queue(leaf);
  Result<int> own = permitted(rules, queue, who, wanted ? *wanted : default_priority(rules, queue, who));
  const std::optional<int> mapped = workflow_priority(policy, leaf, who.workflow);
  return own && mapped ? permitted(rules, queue, who, *mapped) : own;
}

std::optional<Duration> app_lifetime(const QueueConfig& leaf, std::optional<Duration> wanted) {
  if (!wanted || *wanted <= Duration::zero()) return as_limit(leaf.lifetimes.usual);
  return std::min(*wanted, as_limit(leaf.lifetimes.maximum).value_or(*wanted));
}

}  // namespace allot
