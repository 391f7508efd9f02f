#include <algorithm>

#include "engine/config/keys/text.h"
#include "engine/config/load/queue.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

std::optional<std::size_t> type_named(const ResourceTypes& types, const std::string& name) {
  if (name == "memory") return kMemory;
  return types.index_of(name == "gpu" || name == "fpga" ? "yarn.io/" + name : name);
}

// Here alone M and G mean Mi and Gi, and no other unit is known.
Result<std::int64_t> parse_amount(const ResourceTypes& types, std::size_t type, std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string unit = lower_case(trimmed(text.substr(digits)));
  if (digits == 0 || (!unit.empty() && unit != "m" && unit != "g")) {
    return invalid("'{}' is not a whole number with M, G or no unit", text);
  }
  return types.parse(type,
                     fmt::format("{}{}", text.substr(0, digits), type == kMemory && unit == "g" ? "Gi" : ""));
}

Result<Resources> parse_allocation(const ResourceTypes& types, std::string_view text) {
  Resources allocation;
  for (const std::string& item : split_list(text)) {
    const std::vector<std::string> sides = split_list(item, '=');
    if (sides.size() != 2) return invalid("expected TYPE=AMOUNT, found '{}'", item);
    const std::optional<std::size_t> type = type_named(types, sides[0]);
    if (!type) return invalid("'{}' is not in yarn.resource-types", sides[0]);
    const Result<std::int64_t> amount = parse_amount(types, *type, sides[1]);
    ALLOT_TRY(amount);
    allocation[*type] = *amount;
  }
  return allocation;
}

void check_against_cluster(const QueueSource& source, Key key, const Resources& allocation) {
  const Policy& policy = source.policy;
  if (any_negative(allocation)) source.keys.refuse(key, "must not be negative");
  if (fits_every_lane(allocation, policy.max_allocation)) return;
  source.keys.refuse(key, fmt::format("more than the cluster's maximum allocation, {}",
                                      policy.types.describe(policy.max_allocation)));
}

}  // namespace

void read_max_allocation(const QueueSource& source, QueueConfig& queue) {
  queue.max_allocation =
      source.parent != nullptr ? source.parent->max_allocation : source.policy.max_allocation;
  constexpr Key kWhole = "QUEUE.maximum-allocation";
  if (const auto text = source.keys.get<std::string>(kWhole); !text.empty()) {
    const Result<Resources> allocation = parse_allocation(source.policy.types, text);
    if (allocation)
      queue.max_allocation = *allocation;
    else
      source.keys.refuse(kWhole, allocation.error().message);
    check_against_cluster(source, kWhole, queue.max_allocation);
    return;
  }
  const auto replace = [&](Key key, std::size_t type) {
    const int amount = source.keys.find<int>(key).value_or(-1);
    if (amount == -1) return;
    queue.max_allocation[type] = amount;
    check_against_cluster(source, key, queue.max_allocation);
  };
  replace("QUEUE.maximum-allocation-mb", kMemory);
  replace("QUEUE.maximum-allocation-vcores", kCores);
}

}  // namespace allot
