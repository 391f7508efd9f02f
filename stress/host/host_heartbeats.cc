#include <algorithm>

#include "stress/host/host.h"

namespace allot::stress {
namespace {

constexpr ContainerId kStranger{0xdead0000beef};

bool lists(const std::vector<ContainerId>& list, const Task& task) {
  return std::ranges::find(list, task.ref.container) != list.end();
}

}  // namespace

struct Host::Beat {
  NodeId node;
  std::vector<ContainerId> completed;
  std::vector<ContainerId> launched;
  std::optional<std::vector<ContainerId>> running;
  std::vector<ContainerId> lost;  // Launched earlier, and left out of `running`.
};

void Host::heartbeat() {
  const int first = random_.between(0, plan_.nodes - 1);
  const int count = random_.one_in(3) ? random_.between(1, plan_.nodes - first) : 1;
  const std::span<NodeSlot> slots = std::span(cluster_.nodes).subspan(first, count);
  std::vector<std::unique_lock<std::mutex>> locks;
  std::vector<Beat> beats;
  for (NodeSlot& slot : slots) {
    locks.emplace_back(slot.mutex);
    beats.push_back(draw_beat(slot));
  }
  send(slots, beats);
}

Host::Beat Host::draw_beat(const NodeSlot& slot) {
  Beat beat{draw_id(slot)};
  if (random_.one_in(4)) beat.running.emplace();
  const int lifetime = random_.pick({2, 5, 50});
  for (const Task& task : slot.tasks) {
    const ContainerId id = task.ref.container;
    if (task.ref.node != beat.node) continue;
    if (task.over || random_.one_in(lifetime)) {
      const bool silently = beat.running && task.launched && !cluster_.recovering && random_.one_in(2);
      (silently ? beat.lost : beat.completed).push_back(id);
    } else if (task.launched || random_.one_in(2)) {
      if (!task.launched) beat.launched.push_back(id);
      if (beat.running) beat.running->push_back(id);
    }
  }
  if (slot.last_ended && random_.one_in(8)) beat.completed.push_back(slot.last_ended);
  if (beat.running && random_.one_in(8)) beat.running->push_back(kStranger);
  return beat;
}

bool Host::empty_node(NodeSlot& slot) {
  Beat beat{slot.id};
  for (const Task& task : slot.tasks) beat.completed.push_back(task.ref.container);
  return send({&slot, 1}, {beat});
}

bool Host::send(std::span<NodeSlot> slots, const std::vector<Beat>& beats) {
  std::vector<Heartbeat> requests;
  for (const Beat& beat : beats) {
    if (beat.node) requests.push_back({beat.node, beat.completed, beat.launched, beat.running});
  }
  const std::uint64_t stamp = cluster_.stamp();
  if (!scheduler_.heartbeat(requests)) return false;
  for (std::size_t at = 0; at < beats.size(); ++at) {
    const Beat& beat = beats[at];
    Call call{.verb = Verb::heartbeat, .node = beat.node, .containers = beat.completed};
    call.containers.insert(call.containers.end(), beat.lost.begin(), beat.lost.end());
    for (Task& task : slots[at].tasks) {
      task.over |= lists(call.containers, task);
      task.launched |= lists(beat.launched, task);
    }
    if (beat.node) note({stamp, std::move(call)});
  }
  return true;
}

}  // namespace allot::stress
