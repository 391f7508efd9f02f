// What each accepted call allows, and what it obliges.

#include "stress/model/model.h"
#include "stress/model/violation.h"

namespace allot::stress {

void Model::take(const Call& call) {
  if (call.verb == Verb::submit || call.verb == Verb::recover_app) {
    submit(call);
  } else if (call.verb == Verb::recover_container) {
    containers_.try_emplace(call.containers.front(), Container{call.node, call.app, call.key, call.size});
  } else if (call.verb == Verb::finish_recovery) {
    finish_recovery();
  } else if (call.verb == Verb::reload) {
    configuration_ = &plan_.configurations[call.number];
    ceilings_.allow(*configuration_);
  } else if (call.verb == Verb::advance && plan_.nodes_expire) {
    nodes_may_expire_ = true;
    discount_if([](const Container&) { return true; });
  } else if (call.verb == Verb::audit) {
    throw Violation("an audit failed");
  } else if (call.node) {
    for (const ContainerId id : call.containers) order_container(call, id);
    change_node(call);
  } else if (call.app) {
    change_app(call);
  }
}

void Model::change_node(const Call& call) {
  if (call.verb == Verb::add_node) require(nodes_.try_emplace(call.node).second, "the id was used before");
  Node& changed = node(call.node);
  NodeState& state = changed.state;
  if (call.verb == Verb::relabel_node || call.verb == Verb::remove_node)
    discount_if([&](const Container& held) { return held.node == call.node; });
  if (call.verb == Verb::heartbeat) {
    changed.beats.push_back({state, std::exchange(changed.ends, {})});
  } else if (call.verb == Verb::add_node) {
    state = {call.size, call.label};
    ceilings_.grow(state.label, state.total);
  } else if (call.verb == Verb::resize_node) {
    Resources growth;
    for (std::size_t type = 0; type <= kGpus; ++type)
      growth[type] = std::max<std::int64_t>(call.size[type] - state.total[type], 0);
    ceilings_.grow(state.label, growth);
    state.total = call.size;
  } else if (call.verb == Verb::relabel_node) {
    changed.relabelled = true;
    state.label = call.label;
    ceilings_.grow(state.label, state.total);
  } else if (call.verb == Verb::drain_node) {
    state.draining = call.flag;
  } else if (call.verb == Verb::remove_node) {
    state.removed = true;
  }
}

void Model::order_container(const Call& call, ContainerId id) {
  const auto found = containers_.find(id);
  if (found == containers_.end() || found->second.node != call.node || found->second.must_end) return;
  Container& held = found->second;
  if (call.verb == Verb::stop) {
    held.must_stop = true;
    return;
  }
  held.must_end = true;
  discount(held);
  node(call.node).ends.push_back(id);
  held.handed_back = call.verb == Verb::hand_back;
  if (held.handed_back) app(held.app).asks[held.key].count.begin_hand_back();
}

void Model::submit(const Call& call) {
  require(call.verb == Verb::recover_app || !apps_.contains(call.app), "the id was used before");
  App& added = apps_[call.app] = {&ceilings_.queue(call.text), call.number};
  if (call.size == Resources{}) return;
  Ask& master = added.asks[kMasterAsk] = {.size = call.size, .label = call.label, .sizes = {call.size}};
  master.count.edit(AskChange::add, 1);
}

void Model::change_app(const Call& call) {
  App& changed = app(call.app);
  if (call.verb == Verb::ask) {
    Ask& ask = changed.asks[call.key];
    ask.count.edit(call.change, call.number);
    if (call.change == AskChange::cancel) return;
    ask.size = ask.sizes.emplace_back(call.size);
    ask.label = call.label;
    ask.picky |= call.flag;
  } else if (call.verb == Verb::move) {
    discount_if([&](const Container& held) { return held.app == call.app; });
    changed.queue = &ceilings_.queue(call.text);
    changed.moving = true;
  } else if (call.verb == Verb::set_priority) {
    changed.priority = call.number;
  } else if (call.verb == Verb::blacklist) {
    changed.shuns_nodes = true;
  } else if (call.verb == Verb::restart_app) {
    changed.restarted = true;
    for (auto& [key, ask] : changed.asks) ask.count.edit(AskChange::set, key == kMasterAsk ? 1 : 0);
    end_attempt(call.app, call.flag);
  } else {
    changed.finished = true;
  }
}

void Model::end_attempt(AppId id, bool keep_containers) {
  for (auto& [container_id, held] : containers_)
    held.must_stop |= held.app == id && (!keep_containers || held.key == kMasterAsk);
}

void Model::finish_recovery() {
  recovering_ = false;
  for (auto at = containers_.begin(); at != containers_.end();) {
    const Container& held = at->second;
    const bool wanted = apps_.contains(held.app) && !app(held.app).finished && !node(held.node).state.removed;
    if (wanted && held.key == kMasterAsk) app(held.app).asks[kMasterAsk].count.edit(AskChange::cancel, 1);
    if (wanted) node(held.node).used += held.size;
    at = wanted ? std::next(at) : containers_.erase(at);
  }
}

}  // namespace allot::stress
