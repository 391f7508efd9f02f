#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/placement/commit.h"
#include "engine/tree/limits.h"

namespace allot {

// Room to note what a descent has passed over, kept so that a warm descent allocates nothing.
struct PassedOver {
  std::vector<Level*> queues;
  std::vector<const User*> users;
};

// Offers a node to a leaf's applications in order, as far as the leaf's and the users' limits allow.
template <std::size_t N>
class LeafVisit {
 public:
  LeafVisit(QueueTree& tree, Offer& offer, PassedOver& passed)
      : tree_(tree),
        offer_(offer),
        passed_(passed),
        commit_(tree, offer),
        partition_(offer.node->partition) {}

  Outcome visit(Level& level, const Amount<N>& inherited, Amount<N>& withheld) {
    Leaf& leaf = *level.leaf;
    if (!leaf.has_active_apps_for(partition_)) return tire(leaf);
    leaf.order().refresh();
    const Amount<N> ceiling = ceiling_of(tree_, level, inherited, offer_.pass);
    AppKey barrier = kNoApp;
    if (!is_below(tree_, level.used.as<N>(), ceiling)) [[unlikely]] {
      if (!find_barrier(leaf, ceiling, barrier)) return is_full(level) ? tire(leaf) : Outcome::next_queue;
    }
    leaf.gate().remember(inherited);
    leaf.users().recount_contenders();

    bool reached_an_ask = barrier != kNoApp;
    const Outcome outcome =
        offer_in_order(leaf, ceiling - level.used.as<N>(), barrier, withheld, reached_an_ask);
    restore_order(leaf);
    return reached_an_ask ? outcome : tire(leaf);
  }

  bool revisit_reservation() { return commit_.revisit_reservation(); }

 private:
  // In YARN even a visit that reaches no ask updates the base of the AM limit. Lone heartbeats therefore
  // go on visiting for a while, which keeps a host that sends one event at a time in step with YARN.
  static constexpr int kLonePatience = 256;
  // Stepping over this many applications is cheaper than taking their user out of the tournament.
  static constexpr std::uint32_t kFewApps = 3;

  Outcome tire(Leaf& leaf) {
    leaf.tire(partition_, offer_.pass, offer_.alone ? kLonePatience : 1);
    return Outcome::next_queue;
  }

  [[nodiscard]] PartitionIndex asked() const {
    return offer_.pass == Pass::own ? partition_ : kDefaultPartition;
  }

  // At its own maximum, which only a change inside the leaf can relieve.
  [[nodiscard]] bool is_full(const Level& level) const {
    return offer_.pass == Pass::own && level.leaf->reservations() == 0 &&
           !is_below(tree_, level.used.as<N>(), level.maximum.as<N>());
  }

  // In a leaf at its ceiling, the offer goes only as far as the first application that has no reservation
  // to trade for it. False if that is the very first.
  [[gnu::noinline]] bool find_barrier(const Leaf& leaf, const Amount<N>& ceiling, AppKey& barrier) const {
    if (leaf.reservations() == 0) return false;
    AppKey first = kNoApp;
    barrier = kNoApp - 1;
    leaf.apps().for_each([&](Slot, const AppPtr& app) {
      if (app->state != AppState::active) return;
      first = std::min(first, app->key);
      if (app->key < barrier && !can_trade_reservations(tree_, leaf.level(partition_),
                                                        app->reserved<N>(kDefaultPartition), ceiling)) {
        barrier = app->key;
      }
    });
    return first < barrier;
  }

  Outcome offer_in_order(Leaf& leaf, const Amount<N>& headroom, AppKey barrier, Amount<N>& withheld,
                         bool& reached_an_ask) {
    AppOrdering& order = leaf.order();
    const PartitionIndex lane = asked();
    const std::vector<AppOrdering::Entry>& aside = order.aside(lane);
    const Amount<N> limit = leaf.users().cached_limit<N>(partition_, offer_.pass);
    if (aside.size() > kFewApps) prefetch_apps(aside);
    for (std::size_t at = 0;;) {
      const bool is_aside = at < aside.size() && aside[at].key < order.first(lane);
      const AppKey key = is_aside ? aside[at].key : order.first(lane);
      if (key >= barrier) return Outcome::next_queue;
      App& app = is_aside ? *aside[at].app : *leaf.apps()[AppOrdering::slot_of(key)];
      const User& user = *app.user;
      typename Commit<N>::Standing standing{headroom, weighted(tree_.calculator(), limit, user.weight), {}};
      if (user_has_room(app, standing)) {
        reached_an_ask = true;
        const Outcome outcome = commit_.offer_to(app, standing, withheld);
        if (outcome != Outcome::next_app) return outcome;
      } else if (user.reservations == 0 && user.apps.size() > kFewApps) {
        if (is_aside) order.post(app, lane);
        order.pass_over(*passed_.users.emplace_back(&user), lane);
        continue;
      }
      if (!is_aside) order.set_aside(app, lane, at);
      ++at;
    }
  }

  // Applications that wait for locality decline one after another, and each is cold.
  void prefetch_apps(std::span<const AppOrdering::Entry> aside) const {
    aside = aside.first(std::min<std::size_t>(aside.size(), 12));
    for (const AppOrdering::Entry& entry : aside) {
      prefetch(&entry.app->leaf, 5);
      prefetch(entry.first_ask, 3);
    }
    for (const AppOrdering::Entry& entry : aside) prefetch(entry.app->user, 2);
  }

  // A user over its limit may still trade this application's reservations.
  bool user_has_room(const App& app, typename Commit<N>::Standing& standing) const {
    const Amount<N> used = app.user->lanes[partition_].used.as<N>();
    if (!is_below(tree_, standing.user_limit, used)) return true;
    standing.user_excess = used - standing.user_limit;
    return !app.reservations.empty() && tree_.snapshot().policy->heartbeat.continue_looking &&
           !is_below(tree_, standing.user_limit, used - app.reserved<N>(partition_));
  }

  void restore_order(Leaf& leaf) {
    for (const User* user : passed_.users) leaf.order().post(*user, asked());
    passed_.users.clear();
  }

  QueueTree& tree_;
  Offer& offer_;
  PassedOver& passed_;
  Commit<N> commit_;
  PartitionIndex partition_;
};

}  // namespace allot
