#include "engine/config/capacity/notation.h"

#include <algorithm>
#include <optional>

#include "engine/config/keys/text.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

constexpr float kMaxWeight = 10000;

Result<WrittenCapacity> parse_uniform(std::string_view text, const ResourceTypes& types) {
  const bool weighted = text.ends_with('w');
  const std::optional<float> value = parse_float(text.substr(0, text.size() - (weighted ? 1 : 0)));
  if (!value) return invalid("expected a percentage (25), a weight (2w) or amounts ([memory=4096,vcores=2])");
  if (weighted && *value != -1 && (*value < 0 || *value > kMaxWeight)) {
    return invalid("a weight must be from 0 to {}", kMaxWeight);
  }
  WrittenCapacity result;
  (weighted ? result.weight : result.percent) = *value;
  if (*value >= 0) {
    result.portions.assign(types.size(), {weighted ? Portion::Kind::weight : Portion::Kind::percent, *value});
  }
  return result;
}

Status parse_portion(std::size_t type, std::string_view text, const ResourceTypes& types,
                     WrittenCapacity& into) {
  const bool relative = text.ends_with('%') || text.ends_with('w');
  if (!relative) {
    const Result<std::int64_t> amount = types.parse(type, text);
    if (amount) {
      into.amounts[type] = *amount;
      into.portions[type].value = static_cast<float>(*amount);
    }
    // Only the wider notation allows a fraction.
    if (amount || into.absolute) return amount.status();
  }
  const std::optional<float> value = parse_float(text.substr(0, text.size() - (relative ? 1 : 0)));
  if (!value || *value < 0 || *value > static_cast<float>(kMaxAmount)) {
    return invalid("'{}' is not an amount, a percentage or a weight", text);
  }
  into.portions[type].value = *value;
  if (relative)
    into.portions[type].kind = text.ends_with('%') ? Portion::Kind::percent : Portion::Kind::weight;
  return {};
}

Status parse_item(std::string_view item, const ResourceTypes& types, WrittenCapacity& into) {
  const std::vector<std::string> sides = split_list(item, '=');
  if (sides.size() != 2) return invalid("expected TYPE=AMOUNT, found '{}'", item);
  const std::optional<std::size_t> type = sides[0] == "memory" ? kMemory : types.index_of(sides[0]);
  if (type) return parse_portion(*type, sides[1], types, into);
  into.unknown_types.push_back(sides[0]);
  return {};
}

}  // namespace

Result<WrittenCapacity> parse_capacity(std::string_view text, const ResourceTypes& types) {
  const std::string_view bare = trimmed(text);
  if (!bare.starts_with('[') || !bare.ends_with(']')) return parse_uniform(text, types);
  WrittenCapacity result{.bracketed = true,
                         .absolute = bare == text && text.find('%') == std::string_view::npos};
  result.portions.resize(types.size());
  for (const std::string& item : split_list(bare.substr(1, bare.size() - 2))) {
    ALLOT_TRY(parse_item(item, types, result));
  }
  if (!result.absolute || result.amounts[kMemory] == 0) result.amounts = {};
  const Portion first = result.portions.front();
  if (first.kind == Portion::Kind::weight &&
      std::ranges::count(result.portions, first) == std::ssize(result.portions)) {
    result.weight = first.value;
  }
  return result;
}

}  // namespace allot
