// Legacy mode: siblings are all percentages, all weights or all amounts. Fractions are 32-bit floats, as
// they are in YARN, whose rounding shows in the results.

#include <algorithm>

#include "engine/config/capacity/division.h"
#include "engine/resources/arithmetic.h"
#include "engine/resources/rounding.h"

namespace allot {
namespace {

constexpr float kNoWeight = 1e-6F;

Resources part_of_partition(const Division& division, float fraction) {
  Resources part;
  for (std::size_t type = 0; type < division.policy.types.size(); ++type) {
    part[type] = rounding::scale(division.total[type], fraction);
  }
  return part;
}

void give_fraction(const Division& division, const Claimant& child, float total_weight) {
  const Capacity& capacity = *child.capacity;
  const float by_weight = total_weight > kNoWeight ? capacity.weight / total_weight : 0;
  const float fraction = std::max(capacity.withheld ? 0 : capacity.fraction, by_weight);
  child.share->absolute_capacity = fraction * division.parent_share.absolute_capacity;
  *child.absolute_maximum = std::max(capacity.max_fraction, 0.0F) * division.parent_absolute_maximum;
  if (capacity.weight_only) return;
  child.share->guaranteed = part_of_partition(division, child.share->absolute_capacity);
  child.share->maximum = part_of_partition(division, *child.absolute_maximum);
}

// Children that were promised more than their parent has are all scaled to fit it.
bool is_oversubscribed(const Division& division, const Resources& promised) {
  const bool empty_root = division.parent.parent == kNoQueue && is_zero(division.total);
  return !empty_root &&
         division.policy.calculator.compare(division.cluster, division.parent_share.guaranteed, promised) < 0;
}

Resources scaled_to_fit(const Resources& amount, const Resources& available, const Resources& promised) {
  return map_lanes<kMaxResourceTypes>([&](std::size_t type) {
    if (promised[type] == 0) return amount[type];
    return rounding::truncate(static_cast<float>(amount[type]) *
                              rounding::quotient(available[type], promised[type]));
  });
}

void give_amount(const Division& division, const Claimant& child, const Resources& guaranteed) {
  const Calculator& calculator = division.policy.calculator;
  const Share& parent = division.parent_share;
  const Resources& ceiling =
      is_zero(division.parent_capacity.maximum) ? parent.maximum : division.parent_capacity.maximum;
  const Resources& own = child.capacity->maximum;
  Share& share = *child.share;
  share.guaranteed = guaranteed;
  share.maximum = is_zero(own) ? ceiling : calculator.min(division.total, own, ceiling);
  share.absolute_capacity = fraction_of(calculator, division.cluster, share.guaranteed, parent.guaranteed) *
                            parent.absolute_capacity;
  *child.absolute_maximum = fraction_of(calculator, division.cluster, share.maximum, parent.maximum) *
                            division.parent_absolute_maximum;
}

}  // namespace

void divide_in_legacy_mode(const Division& division) {
  float total_weight = 0;
  Resources promised;
  for (const Claimant& child : division.children) {
    total_weight += std::max(child.capacity->weight, 0.0F);
    if (child.capacity->absolute) add_configured(promised, child.share->configured_minimum);
  }
  const bool scaled = is_oversubscribed(division, promised);
  for (const Claimant& child : division.children) {
    const Resources& minimum = child.share->configured_minimum;
    if (!child.capacity->absolute)
      give_fraction(division, child, total_weight);
    else
      give_amount(division, child,
                  scaled ? scaled_to_fit(minimum, division.parent_share.guaranteed, promised) : minimum);
  }
}

}  // namespace allot
