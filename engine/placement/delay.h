#pragma once

// When an ask settles for less than it wanted: a worse locality, or a reservation.

#include <algorithm>
#include <cstdint>

#include "engine/app/ask.h"
#include "engine/config/policy.h"

namespace allot {

inline bool rack_is_due(const Ask& ask, const LocalityRules& rules, std::int64_t nodes) {
  return ask.offers_seen > std::min(nodes, rules.node_delay);
}

inline bool off_switch_is_due(const Ask& ask, const LocalityRules& rules, std::int64_t nodes) {
  if (ask.places.empty()) return true;
  if (rules.rack_additional_delay > -1) {
    return ask.offers_seen > std::min(nodes, rules.node_delay + rules.rack_additional_delay);
  }
  const auto cluster = static_cast<float>(nodes);
  const float spread = std::min(static_cast<float>(ask.places.size()) / cluster, 1.0F);
  return static_cast<float>(ask.offers_seen) > std::min(cluster, static_cast<float>(ask.count) * spread);
}

// Whether the ask may take one more node without giving up a reservation. One that has waited long may
// hold more nodes than it needs, the more so the smaller it is.
inline bool wants_another_node(const Ask& ask, const Calculator& calculator, const QueueConfig& leaf) {
  if (ask.count > ask.reservations) return true;
  const Resources& largest = leaf.max_allocation;
  const float bulk = std::min(calculator.ratio(*ask.size, largest),
                              calculator.ratio(largest - calculator.minimum(), largest));
  const float starvation =
      static_cast<float>(ask.renewals) / static_cast<float>(ask.reservations) * (1 - bulk);
  return rounding::truncate(starvation) + ask.count > ask.reservations;
}

}  // namespace allot
