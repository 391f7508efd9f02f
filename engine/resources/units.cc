#include "engine/resources/units.h"

#include <absl/numeric/int128.h>

#include <algorithm>
#include <array>

#include "allot/resources.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

// A unit is 2^twos * 5^fives, so that any two can be divided exactly.
struct Unit {
  std::string_view name;
  int twos;
  int fives;
};

constexpr auto kUnits = std::to_array<Unit>({{"p", -12, -12},
                                             {"n", -9, -9},
                                             {"u", -6, -6},
                                             {"m", -3, -3},
                                             {"", 0, 0},
                                             {"k", 3, 3},
                                             {"M", 6, 6},
                                             {"G", 9, 9},
                                             {"T", 12, 12},
                                             {"P", 15, 15},
                                             {"Ki", 10, 0},
                                             {"Mi", 20, 0},
                                             {"Gi", 30, 0},
                                             {"Ti", 40, 0},
                                             {"Pi", 50, 0}});

const Unit* find_unit(std::string_view name) {
  for (const Unit& unit : kUnits) {
    if (unit.name == name) return &unit;
  }
  return nullptr;
}

// The part of from/to that is above the line.
absl::uint128 numerator(const Unit& from, const Unit& to) {
  absl::uint128 result = absl::uint128{1} << std::max(0, from.twos - to.twos);
  for (int power = to.fives; power < from.fives; ++power) result *= 5;
  return result;
}

}  // namespace

bool is_unit(std::string_view unit) { return find_unit(unit) != nullptr; }

Result<std::int64_t> convert_units(std::uint64_t amount, std::string_view from, std::string_view to) {
  for (const std::string_view unit : {from, to}) {
    if (!is_unit(unit)) return invalid("'{}' is not a unit; use one such as Mi, Gi, M or G", unit);
  }
  const absl::uint128 times = numerator(*find_unit(from), *find_unit(to));
  const absl::uint128 over = numerator(*find_unit(to), *find_unit(from));
  if (amount > absl::Uint128Max() / times || amount * times / over > kMaxAmount) {
    return invalid("{}{} is too large; the most is {}{}", amount, from, kMaxAmount, to);
  }
  return static_cast<std::int64_t>(amount * times / over);
}

}  // namespace allot
