#include "engine/config/routing/targets.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/config/keys/text.h"
#include "engine/config/routing/mapping.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

bool creates_children(const Policy& policy, std::string_view path) {
  const QueueIndex index = policy.index_of(path);
  return index != kNoQueue && policy.queue(index).creates_children;
}

// A rule may create a leaf and its parent, but no more.
bool can_create(const Policy& policy, std::string_view path) {
  const std::string_view parent = parent_path(path);
  if (policy.index_of(parent) != kNoQueue) return creates_children(policy, parent);
  const std::string_view above = parent_path(parent);
  return creates_children(policy, above) && !policy.queue(policy.index_of(above)).managed;
}

}  // namespace

std::string_view parent_path(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return path.substr(0, dot == std::string_view::npos ? 0 : dot);
}

Result<std::string> full_path(const Policy& policy, std::string_view path) {
  std::vector<std::string_view> parts = split(path, '.');
  std::ranges::transform(parts, parts.begin(), trimmed);
  if (std::ranges::any_of(parts, &std::string_view::empty))
    return invalid("the queue name '{}' has an empty part", path);
  const Result<QueueIndex> first = policy.find(parts.front());
  ALLOT_TRY(first);
  parts.front() = policy.queue(*first).path;
  return fmt::to_string(fmt::join(parts, "."));
}

Result<std::string> resolve_target(const Policy& policy, std::string_view path, bool may_create) {
  Result<std::string> full = full_path(policy, path);
  ALLOT_TRY(full);
  const Result<QueueIndex> found = policy.find(*full);
  if (found && !policy.queue(*found).leaf) return invalid("{} is not a leaf", *full);
  if (found || (may_create && can_create(policy, *full))) return full;
  return found.error();
}

Status check_target(const Policy& policy, std::string_view pattern) {
  const std::vector<std::string_view> parts = split(pattern, '.');
  const auto variable = std::ranges::find_if(parts, is_mapping_variable);
  if (variable == parts.end()) return resolve_target(policy, pattern, true).status();
  if (variable == parts.begin()) return {};
  const Result<std::string> fixed =
      full_path(policy, fmt::to_string(fmt::join(parts.begin(), variable, ".")));
  ALLOT_TRY(fixed);
  const Result<QueueIndex> found = policy.find(*fixed);
  if (found && policy.queue(*found).leaf) return invalid("{} is a leaf", *fixed);
  return creates_children(policy, parent_path(*fixed)) ? Status() : found.status();
}

}  // namespace allot
