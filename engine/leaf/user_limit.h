#pragma once

#include "engine/config/shares.h"
#include "engine/resources/calculator.h"

namespace allot {

// The inputs of a leaf's user limit in one partition that only a snapshot changes.
struct UserLimitTerms {
  float minimum_percent = 100;
  Resources capacity;  // The guarantee, or the minimum allocation if that is more.
  Resources most;      // By the user-limit factor.

  UserLimitTerms() = default;
  UserLimitTerms(const Calculator& calculator, const QueueConfig& leaf, const Share& share,
                 const Resources& total)
      : minimum_percent(leaf.minimum_user_limit_percent),
        capacity(calculator.max(total, share.guaranteed, calculator.minimum())),
        most(leaf.user_limit_factor == -1 || is_zero(share.guaranteed)
                 ? calculator.round_down(share.maximum)
                 : Calculator::scale(capacity, leaf.user_limit_factor)) {}
};

// The inputs that each grant changes.
struct UserLoad {
  float usage_ratio = 0;  // The sum of each user's dominant share of the partition.
  Resources active_used;  // By the users that have asks.
};

// The limit of a user of weight 1: an even part of what the active users have, but no less than the minimum
// percent of the leaf, and no more than `most`.
template <std::size_t N>
Amount<N> user_limit(const Calculator& calculator, const UserLimitTerms& terms, const UserLoad& load,
                     float active_weight, const Amount<N>& total, const Amount<N>& most) {
  const Amount<N> step = calculator.minimum().as<N>();
  const Amount<N> consumed = calculator.scale_and_round_up(total, load.usage_ratio);
  const Amount<N> capacity = terms.capacity.as<N>();
  const Amount<N> current = calculator.compare(total, consumed, capacity) < 0 ? capacity : consumed + step;
  const Amount<N> even = calculator.divide_up_in_float(load.active_used.as<N>() + step, active_weight);
  const Amount<N> least = calculator.divide_up(Calculator::scale(current, terms.minimum_percent), 100);
  return calculator.round_up(calculator.min(total, calculator.max(total, even, least), most));
}

template <std::size_t N>
Amount<N> weighted(const Calculator& calculator, const Amount<N>& limit, float weight) {
  return weight == 1 ? limit : calculator.scale_and_round_down(limit, weight);
}

}  // namespace allot
