#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/config/keys/keys.h"
#include "engine/config/policy.h"

namespace allot {

inline constexpr std::size_t kMaxLabels = 1000;

enum class Origin : std::uint8_t {
  configured,
  plan_default,  // The one child of a reservable queue.
  managed,       // Created under auto-create-child-queue.
  flexible,      // Created under auto-queue-creation-v2.
};

// All that one queue's settings come from.
struct QueueSource {
  const Policy& policy;  // Its cluster-wide part is complete.
  const QueueConfig* parent;
  std::string path;
  Origin origin;
  bool leaf;
  Keys scheduler;
  Keys own;        // Under the queue's path.
  Keys templates;  // A created queue takes some settings from these alone. For others they are `own`.
  Keys keys;       // Both, in their order of precedence.
  std::vector<std::string> labels;  // Those in which it has a capacity, the empty one first.

  [[nodiscard]] bool created() const { return origin == Origin::managed || origin == Origin::flexible; }
};

// `leaf` is needed only to choose a created queue's templates.
QueueSource source_of(const Policy& policy, const Keys& scheduler, const QueueConfig* parent,
                      std::string_view name, Origin origin, bool leaf);

inline Origin origin_under(const QueueConfig& parent) {
  return parent.managed ? Origin::managed : Origin::flexible;
}

// The labels that keys under `queue` name, after the empty one.
std::vector<std::string> labels_under(const Keys& queue);

// Refuses a key that ends at a label's name, and more than kMaxLabels labels.
Result<std::vector<std::string>> labels_anywhere(const Settings& settings);

}  // namespace allot
