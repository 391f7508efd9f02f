#pragma once

// How a queue's limit comes down from its parent's.

#include "engine/tree/queue_tree.h"

namespace allot {

// What a parent has left for its children together.
template <std::size_t N>
Amount<N> room_below(const QueueTree& tree, const Level& parent, const Amount<N>& inherited) {
  return tree.calculator().min(tree.cluster_total().as<N>(), inherited, parent.maximum.as<N>()) -
         parent.used.as<N>();
}

template <std::size_t N>
Amount<N> limit_of_child(const QueueTree& tree, const Level& child, const Amount<N>& room) {
  return tree.calculator().round_down(room + child.used.as<N>());
}

// The usage at which a queue stops taking offers.
template <std::size_t N>
Amount<N> ceiling_of(const QueueTree& tree, const Level& level, const Amount<N>& inherited, Pass pass) {
  if (pass == Pass::borrow) return tree.total(level.partition).as<N>();
  return tree.calculator().min(tree.cluster_total().as<N>(), level.maximum.as<N>(), inherited);
}

template <std::size_t N>
bool is_below(const QueueTree& tree, const Amount<N>& used, const Amount<N>& ceiling) {
  return tree.calculator().compare(tree.cluster_total().as<N>(), used, ceiling) < 0;
}

// A queue at its ceiling still takes offers if giving up `reserved` would bring it below.
template <std::size_t N>
bool can_trade_reservations(const QueueTree& tree, const Level& level, const Amount<N>& reserved,
                            const Amount<N>& ceiling) {
  return tree.snapshot().policy->heartbeat.continue_looking && is_below(tree, Amount<N>{}, reserved) &&
         is_below(tree, level.used.as<N>() - reserved, ceiling);
}

}  // namespace allot
