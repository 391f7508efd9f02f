#pragma once

#include <optional>

#include "engine/placement/leaf_visit.h"

namespace allot {

// Takes an offer down the tree, again after each grant, until it is spent or must go to another worker.
// That worker descends afresh, and skips the queues that the offer lists as having declined.
template <std::size_t N>
class Descent {
 public:
  Descent(QueueTree& tree, Offer& offer, PassedOver& passed)
      : tree_(tree),
        offer_(offer),
        passed_(passed.queues),
        leaves_(tree, offer, passed),
        partition_(offer.node->partition) {}

  // The worker to go on at, or nothing if the heartbeat is over.
  std::optional<unsigned> run() {
    if (offer_.reservation.app && !leaves_.revisit_reservation()) return std::nullopt;
    while (tree_.calculator().fits(tree_.calculator().minimum().as<N>(), offer_.free.as<N>())) {
      const Outcome outcome = visit_root();
      if (outcome == Outcome::elsewhere) return next_worker_;
      offer_.declined.clear();
      offer_.hops = 0;
      if (outcome == Outcome::granted && may_grant_more()) {
        offer_.pass = Pass::own;
      } else if (outcome == Outcome::next_queue && offer_.pass == Pass::own && tree_.lends(partition_)) {
        offer_.pass = Pass::borrow;
      } else {
        break;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr QueueKey kClosed = MinTree<QueueKey>::kNone;
  // Workers whose views differ could send an offer to and fro. After the first of these counts of hops
  // with no answer it takes any open queue here, and after the second it no longer leaves.
  static constexpr int kHopsToSettle = 2;
  static constexpr int kHopsToGiveUp = 8;

  [[nodiscard]] bool may_grant_more() const {
    const HeartbeatRules& rules = tree_.snapshot().policy->heartbeat;
    return rules.multiple_assignments && offer_.off_switch < rules.max_off_switch &&
           std::ssize(offer_.grants) < rules.max_assignments;
  }

  Outcome visit_root() {
    Level& root = tree_.root(partition_);
    if (!root.is_open(offer_.pass)) return Outcome::next_queue;
    Amount<N> withheld;
    return visit(root, tree_.total(offer_.pass == Pass::own ? partition_ : kDefaultPartition).as<N>(),
                 withheld);
  }

  Outcome visit(Level& level, const Amount<N>& inherited, Amount<N>& withheld) {
    if (level.leaf != nullptr) return leaves_.visit(level, inherited, withheld);
    if (level.foreign) return hand_over(level);
    const Amount<N> ceiling = ceiling_of(tree_, level, inherited, offer_.pass);
    if (!is_below(tree_, level.used.as<N>(), ceiling) &&
        !can_trade_reservations(tree_, level, level.reserved.as<N>(), ceiling)) {
      return Outcome::next_queue;
    }
    const std::size_t passed_before = passed_.size();
    if (level.lease) skip_declined(level, withheld);
    const Outcome outcome = visit_children(level, room_below(tree_, level, inherited), withheld);
    for (; passed_.size() > passed_before; passed_.pop_back())
      set_key(*passed_.back(), passed_.back()->key_in(offer_.pass));
    return outcome;
  }

  Outcome visit_children(Level& parent, const Amount<N>& room, Amount<N>& withheld) {
    for (QueueKey key = next_child(parent); key != kClosed; key = next_child(parent)) {
      Level& child = *parent.ranked[tie_rank(key)];
      Amount<N> withheld_by_child;
      const Outcome outcome = visit(child, limit_of_child(tree_, child, room - withheld), withheld_by_child);
      if (outcome != Outcome::next_queue) return outcome;
      withheld += withheld_by_child;
      pass_over(child);
      if (parent.lease) {
        offer_.declined.push_back({child.queue, withheld_by_child.template as<kMaxResourceTypes>()});
        offer_.hops = 0;
      }
    }
    return Outcome::next_queue;
  }

  QueueKey next_child(Level& parent) const {
    const Level::OpenChildren& children = parent.children(offer_.pass);
    const QueueKey near = children.near.top();
    if (!parent.lease) return near;
    const QueueKey far = children.far.top();
    return near != kClosed && (near <= far + offer_.head_start + slack() || offer_.hops >= kHopsToSettle)
               ? near
               : far;
  }

  // Most slack in the midst of a heartbeat, and none for a fresh offer away from home: so each node drifts
  // towards the queues of its own worker, where a heartbeat needs no message at all.
  [[nodiscard]] QueueKey slack() const {
    if (!offer_.grants.empty()) return 2 * offer_.slack;
    return offer_.at_home ? offer_.slack : 0;
  }

  Outcome hand_over(const Level& level) {
    if (((offer_.stalled >> level.home) & 1U) != 0 || offer_.hops >= kHopsToGiveUp)
      return Outcome::next_queue;
    ++offer_.hops;
    next_worker_ = level.home;
    return Outcome::elsewhere;
  }

  void skip_declined(const Level& parent, Amount<N>& withheld) {
    for (const Offer::Declined& declined : offer_.declined) {
      if (!tree_.sees(declined.queue)) continue;
      Level& child = tree_.level(declined.queue, partition_);
      if (child.parent != &parent) continue;
      withheld += declined.withheld.as<N>();
      pass_over(child);
    }
  }

  void pass_over(Level& child) {
    set_key(child, kClosed);
    passed_.push_back(&child);
  }

  void set_key(const Level& child, QueueKey key) const {
    child.parent->children(offer_.pass).side_of(child).set(tie_rank(child.key), key);
  }

  QueueTree& tree_;
  Offer& offer_;
  std::vector<Level*>& passed_;
  LeafVisit<N> leaves_;
  PartitionIndex partition_;
  unsigned next_worker_ = 0;
};

}  // namespace allot
