#include "engine/config/policy.h"

#include <algorithm>

#include "engine/support/errors.h"

namespace allot {

bool QueueConfig::can_access(std::string_view label) const {
  return any_label || label.empty() || std::ranges::find(labels, label) != labels.end();
}

QueueIndex Policy::index_of(std::string_view name) const {
  const auto found = names.find(name);
  return found == names.end() ? kNoQueue : found->second;
}

Result<QueueIndex> Policy::find(std::string_view name) const {
  if (const QueueIndex index = index_of(name); index != kNoQueue) return index;
  if (names.contains(name)) return invalid("several queues are named '{}'; give the full path", name);
  return fail(ErrorCode::not_found, "there is no queue '{}'", name);
}

std::int64_t Policy::max_parallel_apps_of(std::string_view user) const {
  const auto found = max_parallel_apps_by_user.find(absl::string_view(user.data(), user.size()));
  return found == max_parallel_apps_by_user.end() ? max_parallel_apps_per_user : found->second;
}

void Policy::reindex() {
  top_down = {kRoot};
  names.clear();
  names.reserve(2 * queues.size());
  for (std::size_t next = 0; next < top_down.size(); ++next) {
    const QueueIndex index = top_down[next];
    const QueueConfig& config = queue(index);
    top_down.insert(top_down.end(), config.children.begin(), config.children.end());
    names.emplace(config.path, index);
    if (config.name() == queue(kRoot).path) continue;
    if (const auto [entry, fresh] = names.emplace(config.name(), index); !fresh) entry->second = kNoQueue;
  }
}

}  // namespace allot
