// How the player answers the scheduler's events.

#include <fmt/core.h>

#include <utility>

#include "bench/scenario/player.h"

namespace allot::bench {

std::vector<Outcome> Player::settle() {
  std::vector<Outcome> outcomes;
  std::vector<Event> events;
  do {
    events.clear();
    scheduler_.settle();
    for (unsigned stream = 0; stream < options_.streams; ++stream) {
      while (scheduler_.drain(events, stream) > 0) continue;
    }
    for (const Event& event : events) answer(event, outcomes);
  } while (!events.empty());
  add_reservation_changes(std::exchange(reported_reservations_, host_.reservations), outcomes);
  return outcomes;
}

void Player::answer(const Event& event, std::vector<Outcome>& outcomes) {
  switch (event.kind) {
    case EventKind::granted:
      outcomes.push_back(record_grant(event));
      break;
    case EventKind::stop_requested: {
      const ContainerRef container = event.ref();
      scheduler_.complete({&container, 1});
      break;
    }
    case EventKind::ended:
      outcomes.push_back(record_end(event));
      // A master that a new attempt has replaced does not take its application with it.
      if (event.master && event.reason != EndReason::app_finished) finish_app(host_.apps[event.app_tag]);
      break;
    case EventKind::reserved:
      host_.reservations.try_emplace(event.node_tag,
                                     HostReservation{++reservations_made_, event.app_tag, *event.size});
      break;
    case EventKind::unreserved:
      host_.reservations.erase(event.node_tag);
      break;
    case EventKind::node_expired:
      forget_node(host_.nodes[event.node_tag]);
      outcomes.push_back({.kind = event.kind, .node = host_.nodes[event.node_tag].spec.name});
      break;
    case EventKind::app_expired:
      host_.apps[event.app_tag].live = false;
      outcomes.push_back({.kind = event.kind, .app = host_.apps[event.app_tag].spec.name});
      break;
    default:
      break;
  }
}

Outcome Player::record_grant(const Event& grant) {
  HostApp& app = host_.apps[grant.app_tag];
  HostNode& node = host_.nodes[grant.node_tag];
  app.count_grant(grant, node.spec);
  node.launched.push_back(grant.container);
  const std::string name = fmt::format("{}/{}", app.spec.name, app.grants);
  container_ids_[name] = grant.container;
  host_.containers[grant.container] = {name,        grant.app_tag, grant.node_tag,
                                       *grant.size, grant.ask(),   grant.master};
  return {grant.kind, app.spec.name, node.spec.name, name, *grant.size, grant.ask(), grant.locality};
}

Outcome Player::record_end(const Event& end) {
  Outcome outcome{
      .kind = end.kind, .container = host_.containers.at(end.container).name, .reason = end.reason};
  container_ids_.erase(outcome.container);
  host_.containers.erase(end.container);
  std::erase(host_.nodes[end.node_tag].launched, end.container);
  return outcome;
}

void Player::add_reservation_changes(const std::map<std::uint64_t, HostReservation>& before,
                                     std::vector<Outcome>& outcomes) const {
  const auto add_missing = [&](EventKind kind, const auto& these, const auto& others) {
    for (const auto& [node_tag, reservation] : these) {
      const auto other = others.find(node_tag);
      if (other != others.end() && other->second == reservation) continue;
      outcomes.push_back({.kind = kind,
                          .app = host_.apps[reservation.app_tag].spec.name,
                          .node = host_.nodes[node_tag].spec.name,
                          .size = reservation.size});
    }
  };
  add_missing(EventKind::unreserved, before, host_.reservations);
  add_missing(EventKind::reserved, host_.reservations, before);
}

}  // namespace allot::bench
