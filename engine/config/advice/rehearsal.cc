#include "engine/config/advice/rehearsal.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "engine/config/advice/queue_key.h"
#include "engine/config/load/queue.h"
#include "engine/config/load/siblings.h"
#include "engine/config/load/tree.h"

namespace allot {
namespace {

constexpr std::string_view kAnyName = "NAME";

class Rehearsal {
 public:
  Rehearsal(const Policy& policy, Findings& findings)
      : policy_(policy),
        findings_(findings),
        scheduler_(Keys(*policy.settings, findings).within(kSchedulerPrefix)) {}

  // Goes down through `names`, then through made-up ones, as far as queues may be created.
  void descend(const QueueConfig& configured, std::span<const std::string_view> names) {
    const auto levels_left = kMaxQueueDepth - 1 - std::ranges::count(configured.path, '.');
    const auto levels = std::min<std::ptrdiff_t>(configured.max_created_depth, levels_left);
    std::optional<QueueConfig> created;
    for (std::ptrdiff_t level = 0; level < levels; ++level) {
      const std::string_view name = level < std::ssize(names) ? names[level] : kAnyName;
      const QueueConfig& parent = created ? *created : configured;
      read(parent, name, true);
      if (level + 1 < levels) created = read(parent, name, false);
    }
  }

 private:
  QueueConfig read(const QueueConfig& parent, std::string_view name, bool leaf) {
    QueueConfig child =
        read_queue(source_of(policy_, scheduler_, &parent, name, origin_under(parent), leaf), nullptr);
    if (findings_.error)
      findings_.warnings.push_back(
          fmt::format("{}, so no queue that takes it can be created", findings_.error->message));
    findings_.error.reset();
    return child;
  }

  const Policy& policy_;
  Findings& findings_;
  Keys scheduler_;
};

void check_siblings_have_weights(const Policy& policy, const QueueConfig& parent, Findings& findings) {
  if (parent.managed || !policy.legacy_capacities ||
      notation_of(parent, children_of(policy, parent)) == Notation::weight)
    return;
  Keys(*policy.settings, findings)
      .within(kSchedulerPrefix)
      .within(parent.path)
      .warn("QUEUE.auto-queue-creation-v2.enabled",
            "no queue can be created here unless the children have weights");
}

}  // namespace

void rehearse_creation(const Policy& policy, Findings& findings) {
  Rehearsal rehearsal(policy, findings);
  for (const QueueIndex index : policy.top_down) {
    const QueueConfig& queue = policy.queue(index);
    if (!queue.creates_children || queue.created) continue;
    check_siblings_have_weights(policy, queue, findings);
    rehearsal.descend(queue, {});
  }
  const std::string under_root = fmt::format("{}.root.", kSchedulerPrefix);
  for (const Setting& setting : policy.settings->all()) {
    if (findings.read.contains(&setting) || !setting.key.starts_with(under_root)) continue;
    const QueueKeyParts parts =
        split_queue_key(policy, std::string_view(setting.key).substr(kSchedulerPrefix.size() + 1));
    const QueueConfig& nearest = policy.queue(parts.nearest);
    const bool is_named = !parts.missing.empty() && std::ranges::count(parts.missing, "*") == 0;
    if (nearest.creates_children && is_named) rehearsal.descend(nearest, parts.missing);
  }
}

}  // namespace allot
