#include <fmt/format.h>

#include <algorithm>

#include "engine/config/capacity/notation.h"
#include "engine/config/keys/text.h"
#include "engine/config/load/queue.h"

namespace allot {
namespace {

constexpr Key kCapacity = "LABEL.capacity";
constexpr Key kMaximum = "LABEL.maximum-capacity";

Keys keys_in_label(const Keys& queue, std::string_view label) {
  return label.empty() ? queue : queue.within("accessible-node-labels").within(label);
}

// Nothing if the key is not set, or is refused.
std::optional<WrittenCapacity> read_written(const Policy& policy, const Keys& keys, Key key) {
  const std::optional<std::string> text = keys.find<std::string>(key);
  if (!text) return std::nullopt;
  Result<WrittenCapacity> written = parse_capacity(*text, policy.types);
  if (!written) {
    keys.refuse(key, written.error().message);
    return std::nullopt;
  }
  if (!written->unknown_types.empty()) {
    keys.warn(key, fmt::format("{} is not in yarn.resource-types, and is left out",
                               fmt::join(written->unknown_types, ", ")));
  }
  if (policy.legacy_capacities && written->bracketed && !written->absolute) {
    keys.warn(key,
              "counts as not set: legacy mode allows no % inside the brackets and no space outside them");
  }
  return *std::move(written);
}

void read_guarantee(const Policy& policy, const Keys& keys, Capacity& capacity) {
  std::optional<WrittenCapacity> written = read_written(policy, keys, kCapacity);
  capacity.fraction = (written ? written->percent : keys.get<float>(kCapacity)) / 100;
  if (!written) return;
  capacity.weight = written->weight;
  capacity.absolute = written->absolute;
  capacity.minimum = written->amounts;
  capacity.portions = std::move(written->portions);
}

// Amounts still bound what root's children may be promised. Anything else changes nothing.
void read_root_guarantee(const Policy& policy, const Keys& keys, Capacity& capacity) {
  const std::string text = keys.find<std::string>(kCapacity).value_or("100");
  if (text.starts_with('[') || text.ends_with('w'))
    read_guarantee(policy, keys, capacity);
  else if (parse_float(text) != 100.0F)
    keys.warn(kCapacity, "root always has 100");
  capacity.fraction = 1;
}

void read_maximum(const Policy& policy, const Keys& keys, Capacity& capacity) {
  std::optional<WrittenCapacity> written = read_written(policy, keys, kMaximum);
  const float percent = written ? written->percent : keys.get<float>(kMaximum);
  capacity.max_fraction =
      (written && written->bracketed) || (percent == -1 && capacity.label.empty()) ? 1 : percent / 100;
  if (!written) return;
  const auto is_weight = [](const Portion& portion) { return portion.kind == Portion::Kind::weight; };
  if (std::ranges::any_of(written->portions, is_weight))
    keys.refuse(kMaximum, "a maximum cannot be a weight");
  capacity.maximum = written->amounts;
  capacity.max_portions = std::move(written->portions);
}

void check_percentages(const Keys& keys, const Capacity& capacity) {
  const auto is_fraction = [](float value) { return value >= 0 && value <= 1; };
  if (!is_fraction(capacity.fraction)) keys.refuse(kCapacity, "a percentage must be from 0 to 100");
  // YARN checks a maximum only where it has a label.
  if (!capacity.label.empty() && !is_fraction(capacity.max_fraction)) {
    keys.refuse(kMaximum, "a percentage must be from 0 to 100");
  }
}

Capacity read_capacity(const Policy& policy, const Keys& keys, const std::string& label, bool root) {
  Capacity capacity{.label = label};
  if (root)
    read_root_guarantee(policy, keys, capacity);
  else
    read_guarantee(policy, keys, capacity);
  read_maximum(policy, keys, capacity);
  if (!root) {
    check_percentages(keys, capacity);
    return capacity;
  }
  if (!label.empty() && capacity.max_fraction != 1) keys.warn(kMaximum, "root always has 100 of a label");
  if (!label.empty()) capacity.max_fraction = 1;
  capacity.max_fraction = std::max(capacity.max_fraction, 0.0F);
  return capacity;
}

void bound_amounts(const QueueSource& source, const Keys& keys, Capacity& capacity) {
  const Policy& policy = source.policy;
  const auto exceeds = [&](const Resources& amount, const Resources& limit) {
    return !is_zero(limit) && policy.calculator.compare(Resources(), amount, limit) > 0;
  };
  const Capacity* above =
      source.parent != nullptr ? capacity_in(source.parent->capacities, capacity.label) : nullptr;
  if (above != nullptr && exceeds(capacity.maximum, above->maximum)) {
    keys.refuse(kMaximum,
                fmt::format("more than its parent's maximum, {}", policy.types.describe(above->maximum)));
  }
  if (above != nullptr && is_zero(capacity.maximum) && !is_zero(capacity.minimum))
    capacity.maximum = above->maximum;
  if (exceeds(capacity.minimum, capacity.maximum)) {
    keys.refuse(kCapacity, fmt::format("more than its maximum, {}", policy.types.describe(capacity.maximum)));
  }
}

float read_am_percent(const QueueSource& source, std::string_view label) {
  constexpr Key kKey = "LABEL.maximum-am-resource-percent";
  const float of_queue = source.origin == Origin::flexible
                             ? source.templates.find<float>(kKey).value_or(1)
                             : source.keys.find<float>(kKey).value_or(
                                   source.scheduler.get<float>("CS.maximum-am-resource-percent"));
  return label.empty() ? of_queue : keys_in_label(source.keys, label).find<float>(kKey).value_or(of_queue);
}

std::vector<Portion> everything(const Policy& policy) {
  return std::vector<Portion>(policy.types.size(), {Portion::Kind::percent, 100});
}

// A created queue that is given no capacity has a weight of 1.
void add_default_weights(const QueueSource& source, QueueConfig& queue) {
  for (Capacity& capacity : queue.capacities) {
    if (capacity.weight == -1) capacity.weight = 1;
    if (!capacity.portions.empty()) continue;
    capacity.portions.assign(source.policy.types.size(), {Portion::Kind::weight, 1});
    capacity.max_portions = everything(source.policy);
  }
  for (const Capacity& above : source.parent->capacities) {
    if (capacity_in(queue.capacities, above.label) != nullptr) continue;
    queue.capacities.push_back({.label = above.label, .weight = 1, .weight_only = true});
  }
}

void adjust_to_origin(const QueueSource& source, QueueConfig& queue) {
  if (source.origin == Origin::flexible) add_default_weights(source, queue);
  if (source.origin == Origin::managed) {
    for (Capacity& capacity : queue.capacities) {
      capacity.withheld = true;
      capacity.portions.resize(source.policy.types.size());
      if (capacity.max_portions.empty()) capacity.max_portions = everything(source.policy);
    }
  }
  if (source.origin == Origin::plan_default) {
    queue.capacities.front().fraction = 1;
    queue.capacities.front().portions = everything(source.policy);
  }
}

}  // namespace

void read_capacities(const QueueSource& source, QueueConfig& queue) {
  const bool root = source.parent == nullptr;
  const Keys& written_in = source.origin == Origin::managed ? source.templates : source.keys;
  for (const std::string& label : source.labels) {
    const Keys keys = keys_in_label(written_in, label);
    Capacity& capacity = queue.capacities.emplace_back(read_capacity(source.policy, keys, label, root));
    bound_amounts(source, keys, capacity);
    if (queue.leaf) capacity.am_percent = read_am_percent(source, label);
    if (source.policy.legacy_capacities && !root && capacity.absolute != queue.capacities.front().absolute) {
      keys.refuse(kCapacity, "a queue's capacities must be amounts in every label, or in none");
    }
  }
  adjust_to_origin(source, queue);
}

std::vector<Capacity> read_leaf_template(const QueueSource& source, const QueueConfig& parent) {
  const Keys templates = source.own.within("leaf-queue-template");
  std::vector<Capacity> capacities;
  for (const std::string& label : labels_under(templates)) {
    const Keys keys = keys_in_label(templates, label);
    const Capacity& capacity = capacities.emplace_back(read_capacity(source.policy, keys, label, false));
    if (!is_zero(capacity.minimum) && !parent.capacities.front().absolute) {
      keys.refuse(kCapacity, fmt::format("a template may give amounts only if {} does", parent.path));
    }
    if (parent.any_label ? capacity_in(parent.capacities, label) == nullptr : !parent.can_access(label)) {
      keys.refuse(kCapacity, fmt::format("{} has no share of '{}'", parent.path, label));
    }
  }
  return capacities;
}

}  // namespace allot
