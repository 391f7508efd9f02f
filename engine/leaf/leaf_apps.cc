// An application's way through a leaf.

#include "engine/leaf/leaf.h"

namespace allot {

void Leaf::join(const AppPtr& app) {
  app->leaf = this;
  app->leaf_slot = apps_.add(app);
  users_.add(*app);
  count_holdings(*app, 1);
  for (const auto& [key, ask] : app->open_asks) count_open(*app, ask.partition, 1);
}

AppPtr Leaf::leave(App& app) {
  count_holdings(app, -1);
  const bool was_running = app.state == AppState::active || app.state == AppState::waiting;
  set_state(app, AppState::parked);
  if (was_running) activate_waiting();
  for (const auto& [key, ask] : app.open_asks) count_open(app, ask.partition, -1);
  users_.set_asking(app, false);
  order_.forget(app);
  users_.remove(app);
  app.leaf = nullptr;
  app.tenancy.reset();
  reopen();
  return apps_.remove(app.leaf_slot);
}

void Leaf::start(App& app) {
  set_state(app, AppState::waiting);
  activate_waiting();
}

void Leaf::start_regardless(App& app) {
  set_state(app, AppState::active);
  context_.effects.activated.push_back(app.shared_from_this());
  reopen();
}

void Leaf::set_priority(App& app, int priority) {
  const AppState state = app.state;
  gate_.set_state(app, AppState::parked);
  app.priority = priority;
  set_state(app, state);
}

void Leaf::withdraw(App& app, AppState state) {
  app.reservations.for_each([&](Slot slot, const Reservation&) { cancel(app, slot); });
  for (const auto& [key, ask] : app.open_asks) count_open(app, ask.partition, -1);
  app.open_asks.clear();
  app.spent_asks.clear();
  app.blacklist.clear();
  app.pending_memory = 0;
  app.serial_before_attempt = app.last_serial;
  set_state(app, state);
  activate_waiting();
}

void Leaf::restart(App& app) {
  const bool parked = app.state == AppState::parked;
  withdraw(app, AppState::parked);
  users_.set_asking(app, false);
  app.master_serial = 0;
  app.master_partition = app.facts.master_size == nullptr ? kDefaultPartition : app.facts.master_asks_in;
  if (!parked) start(app);
  ask_for_master(app);
  reopen();
}

void Leaf::resume_asking(App& app) {
  users_.set_asking(app, !app.open_asks.empty());
  reopen();
}

void Leaf::retire(App& app) {
  users_.set_asking(app, false);
  set_state(app, AppState::retired);
  reopen();
  if (app.holdings.empty()) leave(app);
}

void Leaf::set_state(App& app, AppState state) {
  gate_.set_state(app, state);
  order_.place(app);
}

void Leaf::activate_waiting() {
  if (tree().snapshot().recovering) return;
  gate_.open([&](App& app) {
    order_.place(app);
    context_.effects.activated.push_back(app.shared_from_this());
  });
  if (tired_) reopen();
}

}  // namespace allot
