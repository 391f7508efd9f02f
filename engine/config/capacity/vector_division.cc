// Capacity vectors: each resource type is divided by itself. Amounts are served first, percentages take
// their part of what is left, and weights share the rest. The order of the multiplications is YARN's,
// because it decides how results round.

#include <algorithm>
#include <cmath>

#include "engine/config/capacity/division.h"
#include "engine/resources/rounding.h"

namespace allot {
namespace {

using Kind = Portion::Kind;

double quotient(double amount, double by) { return by == 0 ? 0 : amount / by; }

// Divides one resource type.
class LaneDivision {
 public:
  LaneDivision(const Division& division, std::size_t type)
      : division_(division),
        type_(type),
        total_(static_cast<double>(division.total[type])),
        guaranteed_(static_cast<double>(division.parent_share.guaranteed[type])),
        maximum_(static_cast<double>(division.parent_share.maximum[type])),
        left_(guaranteed_) {
    double promised = 0;
    for (const Claimant& child : division.children) {
      if (child.capacity->portions.empty()) continue;
      const Portion portion = portion_of(child);
      if (portion.kind == Kind::weight) total_weight_ += portion.value;
      if (portion.kind == Kind::amount) promised = std::floor(promised + portion.value);
    }
    if (!division.parent.managed && guaranteed_ < promised) {
      amount_scale_ = static_cast<float>(guaranteed_) / static_cast<float>(promised);
    }
  }

  void serve(Kind kind) {
    const double pool = left_;
    for (const Claimant& child : division_.children) {
      if (child.capacity->portions.empty() || portion_of(child).kind != kind) continue;
      const double ceiling = ceiling_of(*child.capacity);
      const bool has_memory = type_ == kMemory || child.share->guaranteed[kMemory] != 0;
      double given = has_memory ? std::min(claim(portion_of(child), pool), ceiling) : 0;
      if (given > left_) given = division_.parent.managed ? 0 : left_;
      left_ -= given;
      child.share->guaranteed[type_] = rounding::truncate(given);
      child.share->maximum[type_] = rounding::truncate(ceiling);
    }
  }

 private:
  [[nodiscard]] Portion portion_of(const Claimant& child) const {
    return child.capacity->withheld ? Portion{Kind::percent, 0} : child.capacity->portions[type_];
  }

  [[nodiscard]] double claim(Portion portion, double pool) const {
    const double pool_fraction = quotient(pool, guaranteed_);
    if (portion.kind == Kind::amount) return std::floor(amount_scale_ * pool_fraction * portion.value);
    const double of_total = quotient(guaranteed_, total_) * pool_fraction;
    if (portion.kind == Kind::percent) return std::floor(total_ * (of_total * portion.value / 100));
    const double weight = quotient(portion.value, total_weight_);
    return weight == 1 ? pool : std::round(total_ * (of_total * weight));
  }

  // A maximum of zero means the parent's.
  [[nodiscard]] double ceiling_of(const Capacity& capacity) const {
    if (capacity.max_portions.empty()) return maximum_;
    const Portion portion = capacity.max_portions[type_];
    const double own =
        std::floor(portion.kind == Kind::percent ? total_ * (quotient(maximum_, total_) * portion.value / 100)
                                                 : portion.value);
    return own == 0 ? maximum_ : std::min(own, maximum_);
  }

  const Division& division_;
  std::size_t type_;
  double total_;
  double guaranteed_;
  double maximum_;
  double left_;
  double total_weight_ = 0;
  double amount_scale_ = 1;
};

}  // namespace

void divide_by_vectors(const Division& division) {
  for (std::size_t type = 0; type < division.policy.types.size(); ++type) {
    LaneDivision lane(division, type);
    for (const Kind kind : {Kind::amount, Kind::percent, Kind::weight}) lane.serve(kind);
  }
  const Share& parent = division.parent_share;
  for (const Claimant& child : division.children) {
    child.share->absolute_capacity =
        fraction_of(division.policy.calculator, division.total, child.share->guaranteed, parent.guaranteed) *
        parent.absolute_capacity;
  }
}

}  // namespace allot
