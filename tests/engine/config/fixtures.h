#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "allot/config.h"
#include "engine/config/policy.h"
#include "engine/config/routing.h"
#include "engine/config/shares.h"

namespace allot::config_test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Pairs = std::vector<std::pair<std::string, std::string>>;

inline const std::pair<std::string, std::string> kDominant{
    "resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"};

// A key that does not start with "yarn." is under yarn.scheduler.capacity.
inline Config config_of(const Pairs& keys) {
  Config config;
  for (const auto& [key, value] : keys)
    config.set(key.starts_with("yarn.") ? key : "yarn.scheduler.capacity." + key, value);
  return config;
}

inline Pairs plus(Pairs keys, const Pairs& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

// root.a with 25% and root.b with 75%, and then `more`.
inline Pairs two_leaves(const Pairs& more = {}) {
  return plus({{"root.queues", "a,b"}, {"root.a.capacity", "25"}, {"root.b.capacity", "75"}}, more);
}

// The same, with b divided equally between b1 and b2.
inline Pairs two_levels(const Pairs& more = {}) {
  return plus(
      two_leaves({{"root.b.queues", "b1,b2"}, {"root.b.b1.capacity", "50"}, {"root.b.b2.capacity", "50"}}),
      more);
}

template <class Outcome>
std::string why(const Outcome& outcome) {
  return outcome.ok() ? "accepted" : outcome.error().message;
}

// A refusal throws, which fails the test with its message.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

inline PolicyPtr load(const Pairs& keys) { return must(load_policy(config_of(keys))); }
inline std::string verdict(const Pairs& keys) { return why(load_policy(config_of(keys))); }

inline const QueueConfig& queue(const PolicyPtr& policy, std::string_view name) {
  return policy->queue(must(policy->find(name)));
}

inline std::vector<Partition> cluster(const Resources& total) { return {{.total = total}}; }

inline Share share(const PolicyPtr& policy, std::string_view name, const std::vector<Partition>& partitions,
                   PartitionIndex partition = kDefaultPartition) {
  return compute_shares(*policy, partitions).of(must(policy->find(name)), partition);
}

// The path that the application goes to, or why it is refused. `policy` keeps any queue that is created.
inline std::string submit(PolicyPtr& policy, const Submitter& who) {
  const Result<Route> found = route(*policy, who);
  if (!found) return found.error().message;
  if (found->grown) policy = found->grown;
  return policy->queue(found->leaf).path;
}

}  // namespace allot::config_test
