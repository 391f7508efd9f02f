#include "engine/config/advice/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "engine/config/advice/queue_key.h"
#include "engine/config/advice/spelling.h"
#include "engine/config/keys/ignored.h"

namespace allot {
namespace {

constexpr std::string_view kOverruled = "the other settings leave it no effect";

// The rows of the tables that apply at one place in a key.
using Place = bool (*)(const KeyInfo&);
bool is_general_key(const KeyInfo& info) { return info.scope().empty(); }
bool is_scheduler_key(const KeyInfo& info) { return info.scope() == "CS"; }
bool is_type_key(const KeyInfo& info) { return info.scope() == "TYPE"; }

bool matches(std::string_view pattern, std::string_view text) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == text;
  return text.size() >= pattern.size() && text.starts_with(pattern.substr(0, star)) &&
         text.ends_with(pattern.substr(star + 1));
}

const KeyInfo* known(Place place, std::string_view text) {
  const auto row = std::ranges::find_if(
      kKeys, [&](const KeyInfo& info) { return place(info) && matches(info.suffix(), text); });
  return row == kKeys.end() ? nullptr : &*row;
}

std::optional<std::string> unsupported(Place place, std::string_view text) {
  for (const KeyInfo& info : kIgnoredKeys) {
    if (place(info) && text.starts_with(info.suffix())) return fmt::format("not supported: {}", info.meaning);
  }
  return std::nullopt;
}

std::size_t plausible_edits(std::string_view text) { return std::clamp<std::size_t>(text.size() / 4, 1, 4); }

Spelling nearest_key(Place place, std::string_view text) {
  Spelling spelling(text, plausible_edits(text));
  for (const KeyInfo& info : kKeys) {
    if (place(info)) spelling.consider(info.suffix());
  }
  return spelling;
}

std::string why_in(Place place, std::string_view text) {
  if (known(place, text) != nullptr) return std::string(kOverruled);
  return unsupported(place, text).value_or("unknown key" + nearest_key(place, text).suggestion());
}

std::string no_such_queue(const Policy& policy, const QueueKeyParts& parts) {
  const QueueConfig& parent = policy.queue(parts.nearest);
  const std::string_view name = parts.missing.front();
  Spelling spelling(name, std::min<std::size_t>(plausible_edits(name), name.size() - 1));
  constexpr std::size_t kMostCandidates = 200;
  for (const QueueIndex child : parent.children | std::views::take(kMostCandidates))
    spelling.consider(policy.queue(child).name());
  return fmt::format("names no queue: {}.queues does not list '{}'{}", parent.path, name,
                     spelling.suggestion());
}

std::string why_on_queue(const Policy& policy, std::string_view key) {
  const QueueKeyParts parts = split_queue_key(policy, key);
  const QueueConfig& queue = policy.queue(parts.nearest);
  if (!parts.missing.empty() && !parts.in_template && !queue.creates_children)
    return no_such_queue(policy, parts);
  const KeyInfo* info = known(is_queue_key, parts.setting);
  if (info == nullptr && known(is_scheduler_key, parts.setting) != nullptr) {
    return fmt::format("no queue has its own; set {}.{}", kSchedulerPrefix, parts.setting);
  }
  if (info == nullptr) return why_in(is_queue_key, parts.setting);
  if (parts.in_label && info->scope() != "LABEL") return "it cannot be set for one label";
  if (parts.in_template) return "no queue that can be created takes it from this template";
  if (!parts.missing.empty()) return "no queue that can be created takes it from this path";
  if (info->scope() == "PARENT" && queue.leaf)
    return fmt::format("{} is a leaf, and it is for parents", queue.path);
  const bool for_leaves = info->scope() == "LEAF" || parts.setting == "maximum-am-resource-percent";
  if (for_leaves && !queue.leaf)
    return fmt::format("{} is a parent, and its leaves do not inherit it", queue.path);
  return std::string(kOverruled);
}

std::string why_on_scheduler(const Policy& policy, std::string_view key) {
  if (key.starts_with("root.")) return why_on_queue(policy, key);
  if (known(is_scheduler_key, key) != nullptr || unsupported(is_scheduler_key, key))
    return why_in(is_scheduler_key, key);
  const QueueIndex named = policy.index_of(key.substr(0, key.find('.')));
  if (named != kNoQueue && key.find('.') != std::string_view::npos) {
    return fmt::format("a queue's path starts with 'root.'; did you mean {}.{}{}?", kSchedulerPrefix,
                       policy.queue(named).path, key.substr(key.find('.')));
  }
  if (known(is_queue_key, key) != nullptr)
    return fmt::format("it needs a queue's path, as in {}.root.NAME.{}", kSchedulerPrefix, key);
  return why_in(is_scheduler_key, key);
}

std::string why_on_type(const Policy& policy, std::string_view key) {
  const std::size_t dot = key.rfind('.');
  if (dot == std::string_view::npos) return "unknown key";
  if (policy.types.index_of(key.substr(0, dot))) return why_in(is_type_key, key.substr(dot + 1));
  return fmt::format("yarn.resource-types does not list '{}'", key.substr(0, dot));
}

}  // namespace

std::optional<std::string> why_unread(const Policy& policy, std::string_view key) {
  constexpr std::string_view kScheduler = "yarn.scheduler.capacity.";
  constexpr std::string_view kTypes = "yarn.resource-types.";
  if (key.starts_with(kScheduler)) return why_on_scheduler(policy, key.substr(kScheduler.size()));
  if (key.starts_with(kTypes)) return why_on_type(policy, key.substr(kTypes.size()));
  if (key.starts_with("root.")) return fmt::format("unknown key; did you mean {}{}?", kScheduler, key);
  const bool related = key.starts_with("yarn.scheduler.") || unsupported(is_general_key, key) ||
                       nearest_key(is_general_key, key).found();
  if (related) return why_in(is_general_key, key);
  Spelling prefix(key.substr(0, kScheduler.size()), 2);
  prefix.consider(kScheduler);
  return prefix.found() ? std::optional("unknown key" + prefix.suggestion()) : std::nullopt;
}

}  // namespace allot
