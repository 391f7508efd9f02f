// The less common ways in which a leaf's usage changes.

#include "engine/leaf/leaf.h"

namespace allot {

void Leaf::master_granted(App& app, Slot slot) {
  app.awaits_master = false;
  app.master_serial = app.holdings[slot].serial;
  app.facts.master_since.store(context_.now.count(), std::memory_order_relaxed);
}

Slot Leaf::reserve(App& app, Ask& ask, const NodeFacts& node, std::uint64_t id) {
  ++ask.reservations;
  ask.renewals = 0;
  const Slot slot = app.reservations.add({ask.key, ask.size, ask.partition, id, node.shared_from_this()});
  count_reserved(app, app.reservations[slot], 1);
  charge(app, node.partition, *ask.size);
  order_.usage_changed(app);
  return slot;
}

Reservation Leaf::take_reservation(App& app, Slot slot) {
  Reservation reservation = app.reservations.remove(slot);
  count_reserved(app, reservation, -1);
  Ask& ask = *app.find_ask(reservation.key);
  --ask.reservations;
  ask.renewals = 0;
  return reservation;
}

Slot Leaf::fulfil(App& app, Slot reservation) {
  const Reservation taken = take_reservation(app, reservation);
  if (tired_) reopen();
  return record(app, *taken.size, *taken.node);
}

void Leaf::unreserve(App& app, Slot reservation) {
  const Reservation taken = take_reservation(app, reservation);
  charge(app, taken.node->partition, Resources{} - *taken.size);
  order_.usage_changed(app);
}

void Leaf::cancel(App& app, Slot reservation) {
  context_.effects.cancels.push_back(
      {app.reservations[reservation].node->id, app.reservations[reservation].id});
  unreserve(app, reservation);
}

void Leaf::count_reserved(App& app, const Reservation& reservation, int change) {
  const PartitionIndex partition = reservation.node->partition;
  if (partition >= app.reserved_in.size()) app.reserved_in.resize(partition + 1);
  const Resources amount = *reservation.size * change;
  app.reserved_in[partition] += amount;
  app.user->reservations += change;
  reservations_ += change;
  context_.tree.mark_reserved(level(partition), amount);
}

void Leaf::relabel(App& app, Slot holding, PartitionIndex partition) {
  Holding& moved = app.holdings[holding];
  --app.user->lanes[moved.partition].containers;
  charge(app, moved.partition, Resources{} - *moved.size);
  moved.partition = partition;
  ++app.user->lanes[partition].containers;
  charge(app, partition, *moved.size);
  if (moved.serial == app.master_serial) gate_.move_master(app, partition);
}

void Leaf::count_holdings(App& app, int change) {
  app.holdings.for_each([&](Slot, const Holding& holding) {
    app.user->lanes[holding.partition].containers += change;
    charge(app, holding.partition, *holding.size * change);
  });
  app.reservations.for_each([&](Slot, const Reservation& reservation) {
    count_reserved(app, reservation, change);
    charge(app, reservation.node->partition, *reservation.size * change);
  });
}

}  // namespace allot
