#include "stress/model/model.h"

#include "stress/model/violation.h"

namespace allot::stress {

Model::Model(const Plan& plan)
    : plan_(plan), configuration_(&plan.configurations.front()), recovering_(plan.options.recovering) {
  ceilings_.allow(*configuration_);
}

void Model::apply(const Entry& entry) {
  try {
    std::visit([this](const auto& what) { take(what); }, entry.what);
  } catch (const Violation& violation) {
    throw Violation(fmt::format("{}, at: {}", violation.what(), describe(entry)));
  }
}

void Model::come_to_rest(const Reports& reports) {
  for (auto& [id, known] : apps_) {
    known.moving = false;
    for (auto& [key, ask] : known.asks) {
      ask.count.come_to_rest();
      ask.sizes.assign(1, ask.size);
      require(ask.count.most() >= 0, "an ask of application {:x} was over-served", id.value);
    }
    if (known.finished) known.asks.clear();
  }
  for (auto& [id, known] : nodes_) {
    known.relabelled = false;
    require(known.beats.empty(), "a heartbeat of node {:x} was never answered", id.value);
  }
  check_containers();
  check_nodes(reports.nodes);
  check_apps(reports.apps);
  check_queues(reports.queues);

  nodes_may_expire_ = false;
  ceilings_.reset(*configuration_, totals());
  for (auto& [id, held] : containers_) count(held);
}

Model::Node& Model::node(NodeId id) {
  const auto found = nodes_.find(id);
  require(found != nodes_.end(), "node {:x} was never added", id.value);
  return found->second;
}

Model::App& Model::app(AppId id) {
  const auto found = apps_.find(id);
  require(found != apps_.end(), "application {:x} was never submitted", id.value);
  return found->second;
}

Model::Container& Model::container(const Event& event) {
  const auto found = containers_.find(event.container);
  require(found != containers_.end(), "the container was never granted, or has ended already");
  Container& held = found->second;
  require(
      held.node == event.node && held.app == event.app && held.key == event.ask() && held.size == *event.size,
      "the container is not as it was granted");
  return held;
}

ByLabel Model::totals() const {
  ByLabel sums;
  for (const auto& [id, known] : nodes_) {
    if (!known.state.removed) sums[known.state.label] += known.state.total;
  }
  return sums;
}

// A borrower is held to no maximum, so a partition that is lent has none that a host could check.
void Model::count(Container& held) {
  const Node& on = node(held.node);
  const App& owner = app(held.app);
  held.counted = !on.state.removed && !on.relabelled && !owner.moving && !nodes_may_expire_ &&
                 on.state.label != kLentLabel;
  if (held.counted) Ceilings::count(*owner.queue, on.state.label, held.size);
}

void Model::discount(Container& held) {
  if (std::exchange(held.counted, false))
    Ceilings::count(*app(held.app).queue, node(held.node).state.label, Resources{} - held.size);
}

}  // namespace allot::stress
