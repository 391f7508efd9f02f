#include "engine/config/keys/text.h"
#include "engine/config/load/queue.h"

namespace allot {
namespace {

ChildOrder read_child_order(const QueueSource& source) {
  const std::optional<std::string> written = source.keys.find<std::string>("PARENT.ordering-policy");
  if (!written) return source.parent != nullptr ? source.parent->child_order : ChildOrder::utilization;
  if (trimmed(*written) == "priority-utilization") return ChildOrder::priority_utilization;
  if (trimmed(*written) != "utilization") {
    source.keys.refuse("PARENT.ordering-policy", "a parent's order is utilization or priority-utilization");
  }
  return ChildOrder::utilization;
}

}  // namespace

void read_parent(const QueueSource& source, QueueConfig& queue) {
  const Keys& keys = source.keys;
  queue.child_order = read_child_order(source);
  queue.reservable = !queue.created && keys.get<bool>("QUEUE.reservable");
  queue.managed = !queue.created && keys.get<bool>("QUEUE.auto-create-child-queue.enabled");
  queue.creates_children =
      queue.created || queue.managed || keys.get<bool>("QUEUE.auto-queue-creation-v2.enabled");
  if (queue.managed) {
    queue.max_children = keys.get<int>("PARENT.auto-create-child-queue.max-queues");
    queue.refuses_leaves_when_full =
        keys.get<bool>("PARENT.auto-create-child-queue.fail-on-exceeding-parent-capacity");
    queue.max_created_depth = 1;
    queue.leaf_template = read_leaf_template(source, queue);
  } else if (queue.creates_children) {
    queue.max_children = keys.get<int>("PARENT.auto-queue-creation-v2.max-queues");
    queue.max_created_depth =
        keys.find<int>("PARENT.auto-queue-creation-v2.maximum-queue-depth")
            .value_or(source.scheduler.get<int>("CS.auto-queue-creation-v2.maximum-queue-depth"));
  }
}

}  // namespace allot
