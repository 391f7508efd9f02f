#include "engine/config/load/tree.h"

#include <absl/container/flat_hash_set.h>

#include "engine/config/load/queue.h"
#include "engine/config/load/siblings.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

constexpr Key kQueues = "QUEUE.queues";

std::vector<std::string> read_child_names(const Keys& keys) {
  std::vector<std::string> names = keys.list(kQueues);
  if (names.size() >= kMaxQueues) keys.refuse(kQueues, fmt::format("more than {} queues", kMaxQueues));
  absl::flat_hash_set<std::string_view> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second) keys.refuse(kQueues, fmt::format("'{}' is listed twice", name));
    if (name.find('.') != std::string::npos)
      keys.refuse(kQueues, fmt::format("'{}' has a dot; list last names only", name));
  }
  return names;
}

class TreeBuilder {
 public:
  TreeBuilder(const Policy* current, Findings& findings, Policy& policy)
      : current_(current),
        findings_(findings),
        policy_(policy),
        scheduler_(Keys(*policy.settings, findings).within(kSchedulerPrefix)) {}

  void add_root(std::vector<std::string> labels) {
    QueueSource source = source_of(policy_, scheduler_, nullptr, "root", Origin::configured, false);
    source.labels = std::move(labels);
    add_configured(source, kNoQueue, 0);
    if (source.leaf)
      source.keys.refuse(kQueues, "root must have children; is capacity-scheduler.xml among the files?");
  }

 private:
  struct Added {
    QueueIndex index;
    QueueConfig& queue;
  };

  [[nodiscard]] QueueIndex index_before(std::string_view path) const {
    return current_ == nullptr ? kNoQueue : current_->index_of(path);
  }

  [[nodiscard]] const QueueConfig* before(std::string_view path) const {
    const QueueIndex index = index_before(path);
    return index == kNoQueue ? nullptr : &current_->queue(index);
  }

  void count(const QueueConfig& queue) {
    entries_ += queue.user_weights.size() + queue.labels.size();
    if (++count_ > kMaxQueues) findings_.refuse(invalid("{}: more than {} queues", queue.path, kMaxQueues));
    if (entries_ > kMaxInheritedEntries) {
      findings_.refuse(invalid("{}: the queues have more than {} user weights and labels in all", queue.path,
                               kMaxInheritedEntries));
    }
  }

  Added add(const QueueSource& source, QueueIndex parent) {
    const QueueConfig* old = before(source.path);
    auto queue = std::make_shared<QueueConfig>(read_queue(source, old));
    queue->parent = parent;
    queue->serial = old != nullptr ? old->serial : ++policy_.last_serial;
    QueueIndex index = index_before(source.path);
    if (index == kNoQueue) {
      // An index that this reload frees is left free, so that the two policies never disagree about one.
      index = current_ != nullptr ? free_index(*current_, next_index_) : next_index_;
      next_index_ = index + 1;
    }
    count(*queue);
    put_queue(policy_, index, queue);
    return {index, *queue};
  }

  QueueIndex add_configured(QueueSource& source, QueueIndex parent, int depth) {
    const std::vector<std::string> names = read_child_names(source.keys);
    const QueueConfig* old = before(source.path);
    const bool managed = source.keys.get<bool>("QUEUE.auto-create-child-queue.enabled");
    const bool has_children = !names.empty() || managed ||
                              source.keys.get<bool>("QUEUE.auto-queue-creation-v2.enabled") ||
                              (old != nullptr && old->created && !old->leaf);
    const bool reservable = source.keys.get<bool>("QUEUE.reservable");
    if (has_children && reservable) source.keys.refuse("QUEUE.reservable", "a parent cannot be reservable");
    source.leaf = !has_children && (!reservable || depth == 0);
    if (depth == kMaxQueueDepth - 1 && !source.leaf) {
      source.keys.refuse(kQueues, fmt::format("the tree has more than {} levels", kMaxQueueDepth));
    }
    const Added added = add(source, parent);
    if (added.queue.reservable) add_plan_default(added);
    add_listed_children(source.keys, names, added, depth);
    if (old != nullptr && has_children) carry_created_children(*old, added);
    return added.index;
  }

  void add_plan_default(const Added& plan) {
    const std::string name = fmt::format("{}-default", plan.queue.name());
    plan.queue.children.push_back(
        add(source_of(policy_, scheduler_, &plan.queue, name, Origin::plan_default, true), plan.index).index);
  }

  void add_listed_children(const Keys& keys, const std::vector<std::string>& names, const Added& parent,
                           int depth) {
    for (const std::string& name : names) {
      if (findings_.error) return;
      QueueSource child = source_of(policy_, scheduler_, &parent.queue, name, Origin::configured, true);
      parent.queue.children.push_back(add_configured(child, parent.index, depth + 1));
    }
    if (names.empty() || !policy_.legacy_capacities) return;
    const Status status = check_children(policy_, parent.queue, children_of(policy_, parent.queue),
                                         keys.get<bool>("PARENT.allow-zero-capacity-sum"));
    if (!status) keys.refuse(kQueues, status.error().message);
  }

  void carry_created_children(const QueueConfig& old, const Added& parent) {
    const std::size_t configured = parent.queue.children.size();
    for (const QueueIndex index : old.children) {
      const QueueConfig& child = current_->queue(index);
      const bool now_configured = index < policy_.queues.size() && policy_.queues[index] != nullptr;
      if (!child.created || now_configured || findings_.error) continue;
      const Added added =
          add(source_of(policy_, scheduler_, &parent.queue, child.name(), origin_under(old), child.leaf),
              parent.index);
      parent.queue.children.push_back(added.index);
      carry_created_children(child, added);
    }
    if (parent.queue.children.size() == configured || !policy_.legacy_capacities) return;
    const Status status = check_notation(parent.queue, children_of(policy_, parent.queue));
    if (!status) findings_.refuse(invalid("{}; the queues created there count too", status.error().message));
  }

  const Policy* current_;
  Findings& findings_;
  Policy& policy_;
  Keys scheduler_;
  QueueIndex next_index_ = 0;
  std::size_t count_ = 0;
  std::size_t entries_ = 0;
};

}  // namespace

void build_tree(const Policy* current, Findings& findings, Policy& policy) {
  Result<std::vector<std::string>> labels = labels_anywhere(*policy.settings);
  if (!labels) {
    findings.refuse(labels.error());
    return;
  }
  if (current != nullptr) {
    policy.last_serial = current->last_serial;
    policy.queues.resize(current->queues.size());
  }
  TreeBuilder(current, findings, policy).add_root(*std::move(labels));
  policy.reindex();
}

QueueIndex free_index(const Policy& policy, QueueIndex from) {
  while (from < policy.queues.size() && policy.queues[from] != nullptr) ++from;
  return from;
}

void put_queue(Policy& policy, QueueIndex index, std::shared_ptr<const QueueConfig> queue) {
  if (index >= policy.queues.size()) policy.queues.resize(index + 1);
  policy.queues[index] = std::move(queue);
}

std::vector<const QueueConfig*> children_of(const Policy& policy, const QueueConfig& parent) {
  std::vector<const QueueConfig*> children;
  children.reserve(parent.children.size());
  for (const QueueIndex child : parent.children) children.push_back(&policy.queue(child));
  return children;
}

}  // namespace allot
