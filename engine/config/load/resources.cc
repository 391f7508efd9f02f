#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>

#include "engine/config/keys/text.h"
#include "engine/config/load/cluster.h"
#include "engine/resources/units.h"

namespace allot {
namespace {

constexpr std::string_view kDominantCalculator =
    "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";

bool is_type_name(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const auto is_plain = [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(part, [](char letter) {
      return absl::ascii_isalnum(letter) || letter == '.' || letter == '-' || letter == '_';
    });
  };
  return parts.size() <= 2 && std::ranges::all_of(parts, is_plain) &&
         absl::ascii_isalpha(parts.back().front());
}

Keys keys_of_type(const Keys& keys, std::string_view name) {
  return keys.within("yarn.resource-types").within(name);
}

ResourceType read_type(const Keys& keys, const std::string& name) {
  const auto unit = keys.get<std::string>("TYPE.units");
  if (!is_unit(unit)) keys.refuse("TYPE.units", "not a unit; use one such as Mi, Gi, M or G");
  if (!unit.empty() && (name == "yarn.io/gpu" || name == "yarn.io/fpga")) {
    keys.refuse("TYPE.units", "devices are counted, and have no unit");
  }
  if (keys.get<std::string>("TYPE.type") != "COUNTABLE")
    keys.refuse("TYPE.type", "only COUNTABLE is supported");
  return {name, unit};
}

// Empty if the name may be added.
std::string objection_to(const std::string& name, const ResourceTypes& known) {
  if (known.size() == kMaxResourceTypes)
    return fmt::format("more than {} resource types in all", kMaxResourceTypes);
  if (name == "memory" || known.index_of(name)) return fmt::format("'{}' is a resource type already", name);
  return is_type_name(name) ? "" : fmt::format("'{}' is not a name such as disk or example.com/fpga", name);
}

ResourceTypes read_types(const Keys& keys) {
  std::vector<ResourceType> declared;
  for (const std::string& name : keys.list("yarn.resource-types")) {
    const std::string objection = objection_to(name, ResourceTypes(declared));
    if (objection.empty())
      declared.push_back(read_type(keys_of_type(keys, name), name));
    else
      keys.refuse("yarn.resource-types", objection);
  }
  return ResourceTypes(declared);
}

struct Bounds {
  std::int64_t minimum = 0;
  std::int64_t maximum = kMaxAmount;
};

Bounds read_basic_bounds(const Keys& keys, Key minimum, Key maximum) {
  const Bounds bounds{keys.get<int>(minimum), keys.get<int>(maximum)};
  if (bounds.minimum <= 0) keys.refuse(minimum, "must be more than 0");
  if (bounds.minimum > bounds.maximum) {
    keys.refuse(maximum,
                fmt::format("the maximum, {}, is below the minimum, {}", bounds.maximum, bounds.minimum));
  }
  return bounds;
}

Bounds read_bounds(const Keys& keys, std::size_t type, std::string_view name) {
  Bounds bounds;
  if (type == kMemory) {
    bounds = read_basic_bounds(keys, "yarn.scheduler.minimum-allocation-mb",
                               "yarn.scheduler.maximum-allocation-mb");
  } else if (type == kCores) {
    bounds = read_basic_bounds(keys, "yarn.scheduler.minimum-allocation-vcores",
                               "yarn.scheduler.maximum-allocation-vcores");
  }
  const Keys own = keys_of_type(keys, name);
  const auto replace = [&](Key key, std::int64_t& bound) {
    const std::int64_t value = own.find<std::int64_t>(key).value_or(-1);
    if (value != -1) bound = std::min(value, kMaxAmount);
  };
  replace("TYPE.minimum-allocation", bounds.minimum);
  replace("TYPE.maximum-allocation", bounds.maximum);
  const std::int64_t least = type <= kCores ? 1 : 0;
  if (bounds.minimum < least)
    own.refuse("TYPE.minimum-allocation", fmt::format("must be at least {}", least));
  if (bounds.minimum > bounds.maximum)
    own.refuse("TYPE.maximum-allocation", "the maximum is below the minimum");
  return bounds;
}

bool read_dominance(const Keys& scheduler) {
  constexpr Key kKey = "CS.resource-calculator";
  const std::string name(trimmed(scheduler.get<std::string>(kKey)));
  if (name != kDominantCalculator && name != kKey->fallback) {
    scheduler.refuse(kKey, fmt::format("expected {} or {}", kKey->fallback, kDominantCalculator));
  }
  return name == kDominantCalculator;
}

void keep_what_is_fixed(const Keys& keys, const Policy& current, Policy& policy) {
  if (policy.types != current.types)
    keys.refuse("yarn.resource-types", "a reload cannot change the resource types");
  if (policy.calculator.dominant() != current.calculator.dominant()) {
    keys.within(kSchedulerPrefix)
        .warn("CS.resource-calculator", "a new calculator takes effect only at a restart");
  }
  if (policy.calculator.minimum() != current.calculator.minimum()) {
    keys.warn("yarn.scheduler.minimum-allocation-mb",
              fmt::format("the minimum allocation stays {} until a restart",
                          current.types.describe(current.calculator.minimum())));
  }
  policy.calculator = current.calculator;
}

}  // namespace

void read_resources(const Keys& keys, const Policy* current, Policy& policy) {
  policy.types = read_types(keys);
  Resources minimum;
  for (std::size_t type = 0; type < policy.types.size(); ++type) {
    const Bounds bounds = read_bounds(keys, type, policy.types[type].name);
    minimum[type] = bounds.minimum;
    policy.max_allocation[type] = bounds.maximum;
  }
  policy.calculator = Calculator(read_dominance(keys.within(kSchedulerPrefix)), minimum);
  if (current != nullptr) keep_what_is_fixed(keys, *current, policy);
}

}  // namespace allot
