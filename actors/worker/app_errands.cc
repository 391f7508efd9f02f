#include "actors/worker/app_errands.h"

#include <utility>

#include "actors/worker/worker.h"

namespace allot {
namespace {

void stop_holding(Worker& worker, const App& app, const Holding& holding) {
  worker.outbox()
      .to(holding.node)
      .orders.push_back({holding.node, app.facts.id.value, NodeOrder::Kind::stop_holding,
                         EndReason::app_finished, holding.serial});
}

QueueIndex common_ancestor(const Policy& policy, QueueIndex left, QueueIndex right) {
  for (; left != kRoot; left = policy.queue(left).parent) {
    for (QueueIndex at = right; at != kRoot; at = policy.queue(at).parent) {
      if (at == left) return left;
    }
  }
  return kRoot;
}

void record_in_transit(QueueTree& tree, QueueIndex above, const App& app, int change) {
  const auto record = [&](PartitionIndex partition, const Resources& size) {
    for (Level* level = &tree.level(above, partition); level != nullptr; level = level->parent) {
      if (level->lease) level->lease->record(size * change);
    }
  };
  app.holdings.for_each([&](Slot, const Holding& holding) { record(holding.partition, *holding.size); });
  app.reservations.for_each([&](Slot, const Reservation& held) { record(held.node->partition, *held.size); });
}

}  // namespace

void join_leaf(Worker& worker, App& app, Destination destination) {
  app.tenancy = std::move(destination.tenancy);
  worker.shard().leaf(destination.leaf).join(app.shared_from_this());
}

void move_app(Worker& worker, App& app, Destination destination) {
  const bool parked = app.state == AppState::parked;
  const unsigned there = destination.worker;
  // The queues above both leaves go on counting it on the way, or others would take its room there.
  const QueueIndex above =
      common_ancestor(*worker.shard().snapshot().policy, app.leaf->index(), destination.leaf);
  record_in_transit(worker.shard().tree(), above, app, 1);
  worker.apps().send(
      app.leaf->leave(app), there,
      [parked, above, destination = std::move(destination)](Worker& owner, App& moved) mutable {
        join_leaf(owner, moved, std::move(destination));
        record_in_transit(owner.shard().tree(), above, moved, -1);
        if (!parked) moved.leaf->start(moved);
        moved.leaf->resume_asking(moved);
      });
}

void restart_attempt(Worker& worker, App& app, bool keep_containers) {
  app.holdings.for_each([&](Slot, const Holding& holding) {
    if (!keep_containers || holding.serial == app.master_serial) stop_holding(worker, app, holding);
  });
  app.leaf->restart(app);
}

void finish_app(Worker& worker, App& app) {
  app.holdings.for_each([&](Slot, const Holding& holding) { stop_holding(worker, app, holding); });
  app.leaf->withdraw(app, AppState::finished);
}

void restore_ask(App& app, const Grant& grant, const NodeFacts& node) {
  // Finishing, like a new attempt, disowns the asks of all earlier grants.
  if (app.leaf == nullptr || static_cast<std::int32_t>(grant.serial - app.serial_before_attempt) <= 0) return;
  if (grant.master) {
    app.leaf->ask_for_master(app);
    return;
  }
  AskEdit edit{
      AskEdit::Kind::restore, {grant.ask_priority, grant.ask_id}, grant.size, 1, grant.asked, grant.relax};
  if (grant.locality == Locality::host) edit.places.push_back({node.host, 1});
  if (grant.locality != Locality::off_switch) edit.places.push_back({node.rack, 1, grant.rack_relax});
  app.leaf->edit_ask(app, edit);
}

void adopt_survivors(Worker& worker, App& app, std::span<const Survivor> survivors) {
  for (const Survivor& survivor : survivors) {
    const NodeFacts& node = *survivor.node;
    const Slot slot = app.leaf->hold<kMaxResourceTypes>(app, *survivor.size, node);
    if (survivor.master) {
      app.leaf->master_granted(app, slot);
      app.leaf->gate().move_master(app, node.partition);
    }
    const Grant grant{&app,
                      survivor.size,
                      survivor.key.id,
                      survivor.key.priority,
                      slot,
                      app.last_serial,
                      static_cast<std::uint16_t>(node.partition),
                      Locality::off_switch,
                      survivor.master};
    worker.outbox().to(node.id).errands.emplace_back(
        [id = survivor.id, node = node.id, grant](Worker& there) {
          there.at_node(node, [=](Worker& owner, NodeActor& actor) { actor.adopt(owner, id, grant); });
        });
  }
}

}  // namespace allot
