#include "engine/config/load/siblings.h"

#include <array>
#include <cmath>

#include "engine/config/capacity/division.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

constexpr float kTolerance = 0.0005F;

std::string in_label(const Capacity& capacity) {
  return capacity.label.empty() ? "" : fmt::format(" in label '{}'", capacity.label);
}

Status check_amounts(const Policy& policy, const Capacity& own, Siblings children) {
  Resources sum;
  for (const QueueConfig* child : children) {
    if (const Capacity* capacity = capacity_in(child->capacities, own.label))
      add_configured(sum, capacity->minimum);
  }
  if (is_zero(own.minimum) || policy.calculator.compare(Resources(), own.minimum, sum) >= 0) return {};
  return invalid("the children's capacities{} add up to {}, more than the parent's {}", in_label(own),
                 policy.types.describe(sum), policy.types.describe(own.minimum));
}

// If `follow_parent`, the sum must be 0 where the parent has nothing, and only there.
Status check_percentages(const Capacity& own, Siblings children, bool follow_parent) {
  float sum = 0;
  for (const QueueConfig* child : children) {
    if (const Capacity* capacity = capacity_in(child->capacities, own.label)) sum += capacity->fraction;
  }
  if (std::abs(1 - sum) <= kTolerance) {
    if (!follow_parent || own.fraction > 0) return {};
    return invalid("the children have capacity{}, but the parent has none", in_label(own));
  }
  if (sum <= kTolerance && (!follow_parent || own.fraction <= kTolerance)) return {};
  return invalid("the children's capacities{} add up to {:.5g}, not 100", in_label(own), sum * 100);
}

}  // namespace

std::optional<Notation> notation_of(const QueueConfig& parent, Siblings queues) {
  bool percent = false;
  bool weight = queues.empty();
  bool amount = false;
  for (const QueueConfig* queue : queues) {
    for (const Capacity& above : parent.capacities) {
      const Capacity* capacity = capacity_in(queue->capacities, above.label);
      if (capacity == nullptr) continue;
      // YARN overlooks percentages that come before an amount, and real files may rely on that.
      percent = !capacity->absolute && (percent || capacity->fraction > 0);
      weight = weight || capacity->weight >= 0;
      amount = amount || capacity->absolute;
    }
  }
  const bool of_root = !queues.empty() && queues.front()->parent == kNoQueue;
  if (!of_root && (weight ? percent || amount : percent && amount)) return std::nullopt;
  if (weight) return Notation::weight;
  return amount ? Notation::amount : Notation::percent;
}

Status check_notation(const QueueConfig& parent, Siblings children) {
  if (notation_of(parent, children)) return {};
  return invalid("the children of {} mix percentages, weights and amounts, which legacy mode does not allow",
                 parent.path);
}

Status check_children(const Policy& policy, const QueueConfig& parent, Siblings children,
                      bool allow_zero_sum) {
  ALLOT_TRY(check_notation(parent, children));
  const std::optional<Notation> below = notation_of(parent, children);
  const std::optional<Notation> own = notation_of(parent, std::array{&parent});
  if (!own) return invalid("the labels of {} mix percentages, weights and amounts", parent.path);
  const bool amounts = own == Notation::amount || below == Notation::amount;
  if (amounts && own != below && parent.parent != kNoQueue) {
    return invalid("{} and its children must both give capacities as amounts, or neither", parent.path);
  }
  for (const Capacity& capacity : parent.capacities) {
    if (amounts) ALLOT_TRY(check_amounts(policy, capacity, children));
    if (below == Notation::percent) {
      ALLOT_TRY(check_percentages(capacity, children, own == Notation::percent && !allow_zero_sum));
    }
  }
  return {};
}

}  // namespace allot
