// The orders that are not part of every heartbeat.

#include <algorithm>
#include <utility>

#include "actors/node/node_actor.h"
#include "actors/worker/app_errands.h"
#include "actors/worker/worker.h"

namespace allot {

using Kind = NodeOrder::Kind;

void NodeActor::obey_rare(Worker& worker, const NodeOrder& order) {
  if (order.kind == Kind::sweep) {
    sweep(worker);
  } else if (order.kind == Kind::cancel_reservation) {
    if (reservation_.app && reservation_.id == order.subject) set_reservation(worker, {});
  } else if (order.kind == Kind::stop_holding) {
    containers_.for_each([&](Container& container) {
      const Grant& grant = container.grant;
      if (grant.serial == order.serial && grant.app->facts.id.value == order.subject)
        stop(worker, container, order.reason);
    });
  } else if (Container* container = containers_.find({order.subject}); container == nullptr) {
    note_unknown(worker, order);
  } else if (order.kind == Kind::stop) {
    stop(worker, *container, EndReason::released);
  } else if (order.kind == Kind::hand_back) {
    hand_back(worker, *container);
  } else {
    container->launched = true;
    container->listed |= order.kind == Kind::listed;
  }
}

void NodeActor::note_unknown(Worker& worker, const NodeOrder& order) {
  if (!worker.shard().snapshot().recovering) {
    if (order.kind == Kind::listed) emit(worker, EventKind::orphan).container = {order.subject};
  } else if (order.kind != Kind::listed && order.kind != Kind::launched) {
    const auto repeats = [&](const NodeOrder& old) {
      return old.subject == order.subject && old.kind == order.kind;
    };
    if (std::ranges::none_of(early_orders_, repeats)) early_orders_.push_back(order);
  }
}

// A grant that the node has never listed may still be on its way there, so only launched ones can be lost.
void NodeActor::sweep(Worker& worker) {
  containers_.for_each([&](Container& container) {
    if (!std::exchange(container.listed, false) && container.launched)
      end(worker, container, EndReason::completed);
  });
}

void NodeActor::stop(Worker& worker, Container& container, EndReason reason) const {
  if (container.stopping != EndReason::none) return;
  container.stopping = reason;
  emit(worker, EventKind::stop_requested, container).reason = reason;
}

void NodeActor::hand_back(Worker& worker, Container& container) {
  if (container.stopping == EndReason::none) {
    worker.apps().follow(
        container.grant.app->shared_from_this(),
        [grant = container.grant, node = facts_](Worker&, App& app) { restore_ask(app, grant, *node); });
  }
  end(worker, container, EndReason::handed_back);
}

void NodeActor::stop_unclaimed(Worker& worker, Duration granted_by) {
  containers_.for_each([&](Container& container) {
    if (!container.launched && container.granted_at <= granted_by)
      stop(worker, container, EndReason::unclaimed);
  });
}

}  // namespace allot
