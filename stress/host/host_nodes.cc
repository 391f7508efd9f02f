// Calls about nodes and their containers, other than heartbeats.

#include <fmt/core.h>

#include <algorithm>

#include "stress/host/host.h"

namespace allot::stress {

NodeId Host::draw_id(const NodeSlot& slot) {
  return slot.previous && random_.one_in(12) ? slot.previous : slot.id;
}

Resources Host::draw_node_size() {
  Resources size{kGigabyte * random_.pick({2, 4, 6, 8, 8, 16, 32}), random_.pick({3, 4, 8, 16})};
  // Enough to tempt a worker into claiming room ahead, which it does only far from a maximum.
  if (random_.one_in(24)) size = size * 64;
  if (plan_.dominant) size[kGpus] = random_.pick({0, 1, 4});
  return size;
}

// The slot's name is refused for as long as its node is there.
void Host::add_node() {
  const int index = random_.between(0, plan_.nodes - 1);
  NodeSlot& slot = cluster_.nodes[index];
  const int label = draw_label();
  const NodeSpec spec{.name = fmt::format("n{}", index),
                      .resources = draw_node_size(),
                      .rack = fmt::format("/r{}", index % 2),
                      .label = std::string(kLabels[label]),
                      .tag = static_cast<std::uint64_t>(index),
                      .stream = random_.next() % plan_.options.streams};
  const std::lock_guard lock(slot.mutex);
  const std::uint64_t stamp = cluster_.stamp();
  const Result<NodeId> id = scheduler_.add_node(spec);
  if (!id) return;
  slot.previous = std::exchange(slot.id, *id);
  note({stamp, Call{.verb = Verb::add_node, .node = *id, .size = spec.resources, .label = label}});
}

void Host::change_node(Verb verb) {
  NodeSlot& slot = random_.among(cluster_.nodes);
  const std::lock_guard lock(slot.mutex);
  Call call{.verb = verb, .node = draw_id(slot)};
  if (verb == Verb::resize_node) {
    call.size = draw_node_size();
    attempt(call, [&] { return scheduler_.resize_node(call.node, call.size); });
  } else if (verb == Verb::relabel_node) {
    call.label = draw_label();
    attempt(call, [&] { return scheduler_.relabel_node(call.node, kLabels[call.label]); });
  } else if (verb == Verb::drain_node) {
    call.flag = random_.one_in(3);
    attempt(call, [&] { return scheduler_.drain_node(call.node, call.flag); });
  } else {
    attempt(call, [&] { return scheduler_.remove_node(call.node); });
  }
}

void Host::order_container(Verb verb) {
  NodeSlot& slot = random_.among(cluster_.nodes);
  const std::lock_guard lock(slot.mutex);
  Task stale{{slot.id, slot.last_ended}};
  Task& task = slot.tasks.empty() || random_.one_in(8) ? stale : random_.among(slot.tasks);
  if (!task.ref.container || (verb == Verb::hand_back && task.launched)) return;
  note({cluster_.stamp(), Call{.verb = verb, .node = task.ref.node, .containers = {task.ref.container}}});
  const std::vector<ContainerRef> refs(random_.pick({1, 1, 2}), task.ref);
  if (verb == Verb::complete) scheduler_.complete(refs);
  if (verb == Verb::stop) scheduler_.stop(refs);
  if (verb == Verb::hand_back) scheduler_.hand_back(refs);
  task.over |= verb != Verb::stop;
}

// Its application may be recovered before it, after it, or never.
void Host::recover_container() {
  NodeSlot& slot = random_.among(cluster_.nodes);
  const std::lock_guard lock(slot.mutex);
  const AppId app{static_cast<std::uint64_t>(random_.between(1, plan_.apps))};
  const bool master = recovered_with_master(app) && random_.one_in(3);
  // An application has one master, and a repeated id is ignored.
  const ContainerId id{master ? app.value : cluster_.stamp() + plan_.apps + 1};
  if (master && &slot != &cluster_.nodes[app.value % plan_.nodes]) return;
  const RecoveredContainer container{
      id, app, slot.id, draw_container_size(), master ? kMasterAsk : AskKey{}, master};
  const Call call{.verb = Verb::recover_container,
                  .node = slot.id,
                  .app = app,
                  .size = container.size,
                  .key = container.key,
                  .flag = master,
                  .containers = {id}};
  const bool known =
      std::ranges::any_of(slot.tasks, [&](const Task& task) { return task.ref.container == id; });
  if (attempt(call, [&] { return scheduler_.recover_containers({&container, 1}); }) && !known)
    slot.tasks.push_back({{slot.id, id}, true});
}

}  // namespace allot::stress
