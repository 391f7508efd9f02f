#include "actors/node/node_actor.h"

#include <utility>

#include "actors/worker/worker.h"

namespace allot {

using Kind = NodeOrder::Kind;

void NodeActor::handle(Worker& worker, const NodeOrder& order) {
  if (lent_) [[unlikely]] {
    deferred_.push_back({order, nullptr});
  } else {
    obey(worker, order);
  }
}

void NodeActor::when_free(Worker& worker, Errand errand) {
  if (lent_) {
    deferred_.push_back({{}, std::move(errand)});
  } else {
    errand(worker);
  }
}

void NodeActor::catch_up(Worker& worker) {
  if (std::exchange(catching_up_, true)) return;
  while (!lent_ && next_deferred_ < deferred_.size()) {
    Deferred next = std::move(deferred_[next_deferred_++]);
    if (next.errand) {
      next.errand(worker);
    } else {
      obey(worker, next.order);
    }
  }
  if (2 * next_deferred_ >= deferred_.size()) {
    deferred_.erase(deferred_.begin(),
                    deferred_.begin() + static_cast<std::ptrdiff_t>(std::exchange(next_deferred_, 0)));
  }
  catching_up_ = false;
}

void NodeActor::obey(Worker& worker, const NodeOrder& order) {
  if (order.node != id_) [[unlikely]] {
    worker.refuse_unknown(order);
  } else if (order.kind == Kind::offer) {
    make_offer(worker);
  } else if (order.kind != Kind::complete) {
    obey_rare(worker, order);
  } else if (Container* container = containers_.find({order.subject})) {
    end(worker, *container, EndReason::completed);
  } else {
    note_unknown(worker, order);
  }
}

void NodeActor::make_offer(Worker& worker) {
  last_heartbeat_ = worker.shard().now();
  const std::uint64_t released_at = std::exchange(released_at_, 0);
  if (facts_->draining || worker.shard().snapshot().recovering) [[unlikely]] {
    end_heartbeat(worker);
    return;
  }
  Offer& offer = worker.offers().begin(released_at);
  offer.node = facts_.get();
  if (worker.resource_types() <= 4) {
    offer.free.assign(free_.as<4>());
  } else {
    offer.free = free_;
  }
  offer.next_reservation_id = reservations_made_ + 1;
  if (reservation_.app) offer.reservation = reservation_;
  lent_ = true;
  worker.offers().advance(offer);
}

void NodeActor::conclude(Worker& worker, Offer& offer) {
  lent_ = false;
  const bool kept = offer.reservation.app && offer.reservation.id == reservation_.id;
  if (reservation_.app && !kept) set_reservation(worker, {});
  for (const Grant& grant : offer.grants)
    emit(worker, EventKind::granted, start(worker, worker.next_container_id(), grant));
  if (offer.reservation.app && !kept) set_reservation(worker, std::move(offer.reservation));
  worker.offers().end(offer);
  end_heartbeat(worker);
  if (!deferred_.empty()) [[unlikely]]
    catch_up(worker);
}

void NodeActor::end_heartbeat(Worker& worker) const {
  worker.events().end_heartbeat(EventKind::offered, id_, tag_);
}

Container& NodeActor::start(Worker& worker, ContainerId id, const Grant& grant) {
  for (std::size_t type = 0; type < worker.resource_types(); ++type) free_[type] -= (*grant.size)[type];
  return containers_.add(id, grant, worker.shard().now());
}

void NodeActor::end(Worker& worker, Container& container, EndReason reason) {
  emit(worker, EventKind::ended, container).reason =
      container.stopping == EndReason::none ? reason : container.stopping;
  const Grant& grant = container.grant;
  for (std::size_t type = 0; type < worker.resource_types(); ++type) free_[type] += (*grant.size)[type];
  released_at_ |= worker.apps().release({grant.app, grant.slot});
  containers_.remove(container);
}

void NodeActor::set_reservation(Worker& worker, NodeReservation reservation) {
  const NodeReservation& subject = reservation.app ? reservation : reservation_;
  Event& event = emit(worker, reservation.app ? EventKind::reserved : EventKind::unreserved);
  event.app = subject.app->facts.id;
  event.app_tag = subject.app->facts.tag;
  event.ask_priority = subject.key.priority;
  event.ask_id = subject.key.id;
  event.size = subject.size;
  reservations_made_ = subject.id;
  reservation_ = std::move(reservation);
}

// Written in place: building an event apart and copying it stalls on each field.
Event& NodeActor::emit(Worker& worker, EventKind kind) const {
  Event& event = worker.events().emit(stream_of(id_));
  event.kind = kind;
  event.node = id_;
  event.node_tag = tag_;
  return event;
}

Event& NodeActor::emit(Worker& worker, EventKind kind, const Container& container) const {
  const Grant& grant = container.grant;
  Event& event = emit(worker, kind);
  event.locality = grant.locality;
  event.master = grant.master;
  event.ask_priority = grant.ask_priority;
  event.ask_id = grant.ask_id;
  event.container = container.id;
  event.app = grant.app->facts.id;
  event.app_tag = grant.app->facts.tag;
  event.size = grant.size;
  return event;
}

}  // namespace allot
