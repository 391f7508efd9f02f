#include "engine/config/load/queue.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/config/keys/text.h"

namespace allot {
namespace {

// A stopped queue stays so across reloads until its own key says RUNNING.
void read_state(const QueueSource& source, const QueueConfig* before, QueueConfig& queue) {
  const bool under_stopped = source.parent != nullptr && source.parent->stopped;
  const bool was_stopped = before != nullptr && before->leaf == queue.leaf && before->stopped;
  queue.stopped = read_stopped(source.keys).value_or(under_stopped || was_stopped);
  if (under_stopped && !queue.stopped) {
    source.keys.refuse("QUEUE.state", fmt::format("its parent {} is stopped", source.parent->path));
  }
}

void read_label_access(const QueueSource& source, const QueueConfig& parent, QueueConfig& queue) {
  constexpr Key kKey = "QUEUE.accessible-node-labels";
  const std::optional<std::string> listed = source.keys.find<std::string>(kKey);
  queue.labels = listed ? split_list(*listed) : parent.labels;
  queue.any_label = listed ? std::erase(queue.labels, "*") > 0 : parent.any_label;
  if (queue.labels.size() > kMaxLabels)
    source.keys.refuse(kKey, fmt::format("more than {} labels", kMaxLabels));
  if (queue.any_label || queue.labels.size() > kMaxLabels) queue.labels.clear();
  if (queue.any_label && !parent.any_label) {
    source.keys.refuse(kKey, fmt::format("its parent {} may not use every label", parent.path));
  }
  for (const std::string& label : queue.labels) {
    if (!parent.can_access(label))
      source.keys.refuse(kKey, fmt::format("its parent {} may not use '{}'", parent.path, label));
  }
}

void read_labels(const QueueSource& source, QueueConfig& queue) {
  queue.any_label = true;
  if (const QueueConfig* parent = source.parent) {
    read_label_access(source, *parent, queue);
    const auto is_kept = [&](const std::string& label) { return queue.can_access(label); };
    if (parent->any_label ? queue.any_label : std::ranges::all_of(parent->labels, is_kept)) {
      queue.default_label = parent->default_label;
    }
  } else if (trimmed(source.keys.find<std::string>("QUEUE.accessible-node-labels").value_or("*")) != "*") {
    source.keys.warn("QUEUE.accessible-node-labels", "root may always use every label");
  }
  if (const auto label = source.keys.find<std::string>("QUEUE.default-node-label-expression")) {
    queue.default_label = trimmed(*label);
  }
}

void read_lifetimes(const QueueSource& source, QueueConfig& queue) {
  const Lifetimes above = source.parent != nullptr ? source.parent->lifetimes : Lifetimes();
  const std::int64_t maximum =
      source.keys.find<std::int64_t>("QUEUE.maximum-application-lifetime").value_or(-1);
  Lifetimes& own = queue.lifetimes;
  own.maximum = maximum >= 0 ? maximum : above.maximum;
  own.usual = source.keys.find<std::int64_t>("QUEUE.default-application-lifetime").value_or(-1);
  own.usual_is_set = own.usual >= 0 || above.usual_is_set;
  if (source.parent == nullptr) return;
  if (own.usual < 0 && above.usual_is_set) own.usual = std::min(above.usual, own.maximum);
  if (own.maximum > 0 && own.usual > own.maximum) {
    source.keys.refuse("QUEUE.default-application-lifetime",
                       fmt::format("longer than the maximum of {} s", own.maximum));
  }
  if (own.usual <= 0) own.usual = own.maximum;
}

void read_users(const QueueSource& source, QueueConfig& queue) {
  const std::string by_default = source.parent == nullptr ? "*" : "";
  queue.submitters =
      AccessList(source.templates.find<std::string>("QUEUE.acl_submit_applications").value_or(by_default));
  queue.administrators =
      AccessList(source.templates.find<std::string>("QUEUE.acl_administer_queue").value_or(by_default));
  if (source.parent != nullptr) queue.user_weights = source.parent->user_weights;
  for (const std::string& user : source.own.names_in("QUEUE.user-settings.*.weight")) {
    queue.user_weights[user] = source.own.find<float>("QUEUE.user-settings.*.weight", user).value_or(1);
  }
  const std::optional<int> by_cluster = source.scheduler.find<int>("CS.max-parallel-apps");
  const std::optional<int> own = source.keys.find<int>("QUEUE.max-parallel-apps");
  if (const std::optional<int> most = own ? own : by_cluster) queue.max_parallel_apps = *most;
}

}  // namespace

std::optional<bool> read_stopped(const Keys& queue) {
  const std::optional<std::string> written = queue.find<std::string>("QUEUE.state");
  if (!written) return std::nullopt;
  const std::string state = lower_case(*written);
  if (state != "running" && state != "stopped") queue.refuse("QUEUE.state", "expected RUNNING or STOPPED");
  return state == "stopped";
}

QueueConfig read_queue(const QueueSource& source, const QueueConfig* before) {
  QueueConfig queue{.path = source.path, .leaf = source.leaf, .created = source.created()};
  queue.priority = source.keys.get<int>("QUEUE.priority");
  queue.removed_when_idle = source.origin == Origin::flexible &&
                            source.keys.get<bool>("QUEUE.auto-queue-creation-v2.queue-auto-removal.enable");
  read_state(source, before, queue);
  read_labels(source, queue);
  read_lifetimes(source, queue);
  read_users(source, queue);
  read_capacities(source, queue);
  read_max_allocation(source, queue);
  if (queue.leaf)
    read_leaf(source, queue);
  else
    read_parent(source, queue);
  return queue;
}

}  // namespace allot
