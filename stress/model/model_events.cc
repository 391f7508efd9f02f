// Whether each event may happen.

#include <algorithm>

#include "stress/model/model.h"
#include "stress/model/violation.h"

namespace allot::stress {

void Model::take(const Event& event) {
  switch (event.kind) {
    case EventKind::granted:
      return grant(event);
    case EventKind::stop_requested:
      return request_stop(event);
    case EventKind::ended:
      return end(event);
    case EventKind::reserved:
    case EventKind::unreserved:
      return change_reservation(event);
    case EventKind::offered:
    case EventKind::unknown_node:
      return answer_heartbeat(event);
    case EventKind::orphan:
      return require(!containers_.contains(event.container), "a live container was called an orphan");
    case EventKind::node_expired:
      require(nodes_may_expire_ && !node(event.node).expired, "the node had no cause to expire");
      node(event.node).expired = node(event.node).state.removed = true;
      return;
    case EventKind::app_activated:
      return require(apps_.contains(event.app), "it was never submitted");
    case EventKind::app_expired:
      require(plan_.apps_expire && !app(event.app).finished, "the application had no cause to expire");
      app(event.app).finished = true;
      return;
  }
}

void Model::grant(const Event& event) {
  Node& on = node(event.node);
  App& owner = app(event.app);
  const Resources& size = *event.size;
  require(!recovering_, "a grant was made during recovery");
  require(granted_.insert(event.container).second, "the container's id was used before");
  require(!on.beats.empty(), "the node has no heartbeat in flight");
  const NodeState& state = on.beats.front().state;
  require(!state.draining && !state.removed && !on.expired, "the node was draining or gone");
  on.used += size;
  for (std::size_t type = 0; type < counted_types(); ++type) {
    require(size[type] == 0 || on.used[type] <= state.total[type],
            "the node holds {} of resource {} and has {}", on.used[type], type, state.total[type]);
  }

  Ask& ask = owner.asks[event.ask()];
  require(ask.count.grant(), "the ask was over-served");
  require(std::ranges::find(ask.sizes, size) != ask.sizes.end(), "that size was not asked for");
  require(event.master == (event.ask() == kMasterAsk), "the master flag is on the wrong ask");

  Container& held = containers_[event.container] = {event.node, event.app, event.ask(), size};
  count(held);
  // A reservation was charged when it was made, perhaps under another maximum.
  const bool was_reserved = std::exchange(on.unreserved, {}) == event.app;
  if (held.counted && !was_reserved) ceilings_.check(*owner.queue, on.state.label, counted_types());
}

void Model::request_stop(const Event& event) {
  Container& held = container(event);
  const App& owner = app(held.app);
  require(held.stopping == EndReason::none, "the container was told to stop twice");
  const bool caused =
      (event.reason == EndReason::released && held.must_stop) ||
      (event.reason == EndReason::unclaimed && nodes_may_expire_) ||
      (event.reason == EndReason::app_finished && (owner.finished || owner.restarted || plan_.apps_expire));
  require(caused, "nothing gave cause to stop the container");
  held.stopping = event.reason;
}

void Model::end(const Event& event) {
  Container& held = container(event);
  Node& on = node(held.node);
  require(held.must_end || on.state.removed, "nothing gave cause to end the container");
  const EndReason called_for = held.handed_back ? EndReason::handed_back : EndReason::completed;
  require(held.stopping != EndReason::none ? event.reason == held.stopping
                                           : (held.must_end && event.reason == called_for) ||
                                                 (on.state.removed && event.reason == EndReason::node_lost),
          "the container ended for the wrong reason");
  if (held.handed_back) {
    App& owner = app(held.app);
    AskCount& count = owner.asks[held.key].count;
    if (event.reason != EndReason::handed_back) {
      count.deny_hand_back();
    } else if (!owner.restarted) {
      count.confirm_hand_back();
    }
  }
  on.used -= held.size;
  containers_.erase(event.container);
}

void Model::answer_heartbeat(const Event& event) {
  Node& on = node(event.node);
  require(!on.beats.empty(), "a heartbeat was answered twice");
  const Beat& beat = on.beats.front();
  require((event.kind == EventKind::unknown_node) == (beat.state.removed || on.expired),
          "the heartbeat and the node's removal changed places");
  for (const ContainerId id : beat.ends)
    require(recovering_ || !containers_.contains(id), "the heartbeat overtook the end of container {:x}",
            id.value);
  on.beats.pop_front();
  on.unreserved = {};
}

void Model::change_reservation(const Event& event) {
  Node& on = node(event.node);
  if (event.kind == EventKind::reserved) {
    require(!on.reservation && !on.beats.empty(), "the node is reserved already, or was not offered");
    on.reservation = event;
  } else {
    require(on.reservation && on.reservation->app == event.app, "the node was not reserved for it");
    on.reservation.reset();
    on.unreserved = event.app;
  }
}

}  // namespace allot::stress
