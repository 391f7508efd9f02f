#include "engine/tree/queue_key.h"

#include <limits>

#include "tests/engine/config/fixtures.h"

namespace allot {
namespace {

// Of root.a with 25% and root.b with 75%, in the default partition or in label x.
std::vector<QueueKeyParts> keys_of_a_and_b(const config_test::Pairs& more = {},
                                           PartitionIndex partition = 0) {
  const PolicyPtr policy = config_test::load(config_test::two_leaves(more));
  const std::vector<Partition> partitions{{"", true, {8192, 8}}, {"x", true, {8192, 8}}};
  return child_key_parts(*policy, compute_shares(*policy, partitions), kRoot, partition);
}

TEST(QueueKey, TheLessUsedQueueGoesFirstAndTheLargerWinsATie) {
  const auto parts = keys_of_a_and_b();
  EXPECT_LT(parts[0].with_ratio(0.49999F), parts[1].with_ratio(0.5F));
  EXPECT_LT(parts[1].with_ratio(0.5F), parts[0].with_ratio(0.5F));
  EXPECT_EQ(tie_rank(parts[0].with_ratio(123)), 1U);
}

TEST(QueueKey, EqualQueuesTieInTheOrderOfTheirList) {
  const auto parts = keys_of_a_and_b({{"root.a.capacity", "50"}, {"root.b.capacity", "50"}});
  EXPECT_LT(parts[0].with_ratio(0), parts[1].with_ratio(0));
}

TEST(QueueKey, AQueueWithNoCapacityGoesAfterAnyThatHasSome) {
  const auto parts = keys_of_a_and_b({{"root.a.capacity", "0"}, {"root.b.capacity", "100"}});
  EXPECT_LT(parts[1].with_ratio(std::numeric_limits<float>::infinity()), parts[0].with_ratio(0));
}

TEST(QueueKey, AQueueThatCannotAccessTheLabelGoesLast) {
  const auto parts = keys_of_a_and_b({{"root.a.accessible-node-labels", " "}}, 1);
  EXPECT_LT(parts[1].with_ratio(9), parts[0].with_ratio(0));
}

TEST(QueueKey, PriorityDecidesOnlyBetweenQueuesOnOneSideOfTheirGuarantees) {
  const auto parts =
      keys_of_a_and_b({{"root.ordering-policy", "priority-utilization"}, {"root.a.priority", "1"}});
  EXPECT_LT(parts[0].with_ratio(0.9F), parts[1].with_ratio(0.1F));
  EXPECT_LT(parts[0].with_ratio(3), parts[1].with_ratio(1));
  EXPECT_LT(parts[1].with_ratio(0.9F), parts[0].with_ratio(1));
}

TEST(QueueKey, ABiasRaisesTheRatioByHalfToAllOfItsFraction) {
  const QueueKeyParts parts;
  for (const float ratio : {0.01F, 0.5F, 0.99F, 3.0F}) {
    EXPECT_GE(parts.with_ratio(ratio) + ratio_bias(0.01), parts.with_ratio(ratio * 1.0049F));
    EXPECT_LE(parts.with_ratio(ratio) + ratio_bias(0.01), parts.with_ratio(ratio * 1.0101F));
  }
}

}  // namespace
}  // namespace allot
