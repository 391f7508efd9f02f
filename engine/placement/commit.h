#pragma once

#include <optional>

#include "engine/leaf/leaf.h"
#include "engine/placement/delay.h"
#include "engine/placement/offer.h"

namespace allot {

enum class Outcome : std::uint8_t {
  granted,
  reserved,
  next_ask,
  next_app,
  next_queue,
  elsewhere,  // The queue whose turn it is belongs to another worker.
};

// The commit stage: binds an offer to one of an application's asks, and charges for it.
template <std::size_t N>
class Commit {
 public:
  // How the application's queue and user stand.
  struct Standing {
    Amount<N> headroom;
    Amount<N> user_limit;
    Amount<N> user_excess;
  };

  Commit(QueueTree& tree, Offer& offer)
      : tree_(tree),
        calculator_(tree.calculator()),
        policy_(*tree.snapshot().policy),
        nodes_(tree.snapshot().nodes),
        offer_(offer),
        node_(*offer.node) {}

  // On `next_queue`, `withheld` is what the leaf keeps from its siblings for an ask that it cannot fit.
  Outcome offer_to(App& app, const Standing& standing, Amount<N>& withheld) {
    if (!app.leaf->orders_together(app, node_.partition)) return Outcome::next_app;
    if (offer_.pass == Pass::borrow && app.awaits_master) return Outcome::next_app;
    for (auto& [key, ask] : app.open_asks) {
      if (app.awaits_master && key != kMasterAsk) continue;
      const Outcome outcome = offer_to(app, ask, standing, withheld);
      if (outcome != Outcome::next_ask) return outcome;
    }
    return Outcome::next_app;
  }

  // A reserved node is offered to that reservation alone. True if it may go on to others.
  bool revisit_reservation() {
    NodeReservation& held = offer_.reservation;
    App& app = *held.app;
    const bool stands = app.has_reservation(held.slot, node_.id, held.id);
    const bool shunned = stands && app.shuns(node_);
    if (!stands || !renew_or_fulfil(app, held.slot, shunned)) held.app.reset();
    return shunned;
  }

 private:
  Outcome offer_to(App& app, Ask& ask, const Standing& standing, Amount<N>& withheld) {
    const bool trades = policy_.heartbeat.continue_looking;
    if (!trades && !wants_another_node(ask, calculator_, app.leaf->config())) return Outcome::next_ask;
    const Amount<N> size = ask.size->as<N>();
    if (!calculator_.fits(
            size, trades ? standing.headroom + app.reserved<N>(node_.partition) : standing.headroom)) {
      withheld = calculator_.max(cluster(), lane_min(standing.headroom, size), Amount<N>{});
      return Outcome::next_queue;
    }
    const bool unlabelled = ask.partition == kDefaultPartition;
    if (unlabelled) ++ask.unlabelled_misses;
    if (offer_.pass == Pass::borrow) {
      // It borrows only after the whole cluster has had a chance to serve it.
      if (!unlabelled || ask.unlabelled_misses < nodes_) return Outcome::next_app;
    } else if (ask.partition != node_.partition) {
      return Outcome::next_ask;
    }
    if (app.shuns(node_)) return Outcome::next_app;

    Locality locality = Locality::off_switch;
    ++ask.offers_seen;
    if (const auto refusal = choose_locality(ask, false, locality)) {
      if (*refusal == Outcome::next_ask) --ask.offers_seen;
      return *refusal;
    }
    const Outcome outcome = place(app, ask, locality, standing);
    // A node that is only good enough as a host leaves the application's other asks their chance.
    if (outcome == Outcome::next_app && locality != Locality::off_switch && !widens(ask)) {
      --ask.offers_seen;
      return Outcome::next_ask;
    }
    return outcome;
  }

  // Sets the best locality that the ask will take from this node, or says who is next.
  std::optional<Outcome> choose_locality(const Ask& ask, bool reserved, Locality& locality) const {
    const bool on_host = ask.wanted_at(node_.host) != nullptr;
    const bool due = rack_is_due(ask, policy_.locality, nodes_);
    if (const Ask::Place* rack =
            on_host || due || ask.has_strict_rack ? ask.wanted_at(node_.rack) : nullptr) {
      locality = Locality::host;
      if (on_host) return std::nullopt;
      if (!rack->relax) return Outcome::next_ask;
      locality = Locality::rack;
      if (due) return std::nullopt;
    }
    if (!ask.relax) return Outcome::next_ask;
    locality = Locality::off_switch;
    if (reserved || off_switch_is_due(ask, policy_.locality, nodes_)) return std::nullopt;
    return Outcome::next_app;
  }

  [[nodiscard]] bool widens(const Ask& ask) const { return ask.relax && ask.wanted_at(node_.rack)->relax; }

  Outcome place(App& app, Ask& ask, Locality locality, const Standing& standing) {
    const Amount<N> size = ask.size->as<N>();
    if (!calculator_.fits(size, node_.total.as<N>())) return Outcome::next_app;
    const bool trades = policy_.heartbeat.continue_looking;
    const bool wanted = wants_another_node(ask, calculator_, app.leaf->config());
    const Amount<N> shortfall = calculator_.max(cluster(), size - standing.headroom, standing.user_excess);
    const bool short_of_room = trades && calculator_.any_positive(shortfall);
    const bool fits = fits_free(size);
    if (!wanted || short_of_room) [[unlikely]] {
      if (!fits || !trade(app, ask, short_of_room ? shortfall : size, standing)) return Outcome::next_app;
    } else if (!tree_.secure(app.leaf->level(node_.partition), size, offer_.pass)) {
      // A maximum further up binds, as much for the applications behind this one.
      return Outcome::next_queue;
    }

    if (locality == Locality::host || (locality == Locality::rack && policy_.locality.rack_full_reset))
      ask.offers_seen = 0;
    if (node_.partition == kDefaultPartition) ask.unlabelled_misses = 0;
    if (!fits) [[unlikely]] {
      reserve(app, ask);
      return Outcome::reserved;
    }
    grant(app, ask, locality, app.leaf->hold<N>(app, *ask.size, node_));
    return Outcome::granted;
  }

  // Gives up one of the ask's reservations, of at least `needed`, and secures the difference.
  [[gnu::noinline]] bool trade(App& app, const Ask& ask, const Amount<N>& needed, const Standing& standing) {
    if (ask.reservations == 0) return false;
    const Reservation* best = nullptr;
    Slot best_slot = 0;
    app.reservations.for_each([&](Slot slot, const Reservation& held) {
      if (held.key != ask.key || !calculator_.fits(needed, held.size->as<N>())) return;
      if (best != nullptr && best->node->name <= held.node->name) return;
      best = &held;
      best_slot = slot;
    });
    if (best == nullptr) return false;
    // A borrower is held to no configured maximum, so a reservation anywhere makes up for it.
    const Amount<N> freed = best->node->partition == node_.partition || offer_.pass == Pass::borrow
                                ? best->size->as<N>()
                                : Amount<N>{};
    const Amount<N> user_used = app.user->lanes[node_.partition].used.as<N>() - freed;
    if (calculator_.compare(cluster(), user_used, standing.user_limit) > 0 ||
        !tree_.secure(app.leaf->level(node_.partition), at_least_zero(ask.size->as<N>() - freed),
                      offer_.pass)) {
      return false;
    }
    app.leaf->cancel(app, best_slot);
    return true;
  }

  [[gnu::noinline]] void reserve(App& app, Ask& ask) {
    const std::uint64_t id = offer_.next_reservation_id;
    offer_.reservation = {app.shared_from_this(), app.leaf->reserve(app, ask, node_, id), id, ask.key,
                          ask.size};
  }

  void grant(App& app, Ask& ask, Locality locality, Slot slot) {
    const bool master = app.awaits_master && ask.key == kMasterAsk;
    Grant& made = offer_.grants.emplace_back();
    made.app = &app;
    made.size = ask.size;
    made.ask_id = ask.key.id;
    made.ask_priority = ask.key.priority;
    made.slot = slot;
    made.serial = app.last_serial;
    made.asked = static_cast<std::uint16_t>(ask.partition);
    made.locality = locality;
    made.master = master;
    made.relax = ask.relax;
    made.rack_relax = locality != Locality::host || ask.wanted_at(node_.rack)->relax;
    offer_.free -= ask.size->as<N>();
    if (locality == Locality::off_switch) ++offer_.off_switch;
    if (master) [[unlikely]]
      app.leaf->master_granted(app, slot);
    app.leaf->serve(app, ask, node_, locality);
  }

  // False if the reservation is over, one way or the other.
  bool renew_or_fulfil(App& app, Slot slot, bool shunned) {
    const Reservation& held = app.reservations[slot];
    Ask& ask = *app.find_ask(held.key);
    if (shunned || ask.count == 0 || ask.size != held.size || ask.partition != held.asked) {
      app.leaf->unreserve(app, slot);
      return false;
    }
    Locality locality = Locality::off_switch;
    ++ask.offers_seen;
    if (choose_locality(ask, true, locality) || !calculator_.fits(ask.size->as<N>(), node_.total.as<N>()))
      return true;
    if (!fits_free(ask.size->as<N>())) {
      ++ask.renewals;
      return true;
    }
    grant(app, ask, locality, app.leaf->fulfil(app, slot));
    return false;
  }

  // A node that was shrunk may owe a resource that this container does not need.
  [[nodiscard]] bool fits_free(const Amount<N>& size) const {
    return calculator_.fits(size, at_least_zero(offer_.free.as<N>()));
  }
  [[nodiscard]] Amount<N> cluster() const { return tree_.cluster_total().as<N>(); }

  QueueTree& tree_;
  const Calculator& calculator_;
  const Policy& policy_;
  std::int64_t nodes_;
  Offer& offer_;
  const NodeFacts& node_;
};

}  // namespace allot
