#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

TEST(Shares, PercentagesMultiplyDownInFloat) {
  const PolicyPtr policy = load(two_levels({{"root.a.capacity", "30"},
                                            {"root.b.capacity", "70"},
                                            {"root.b.maximum-capacity", "80"},
                                            {"root.b.b1.maximum-capacity", "50"}}));
  const auto nodes = cluster({102400, 100});
  // As a float, 0.7 is a little less than that.
  EXPECT_EQ(share(policy, "b", nodes).guaranteed, Resources(71679, 69));
  EXPECT_EQ(share(policy, "b1", nodes).maximum, Resources(40960, 40));
  EXPECT_EQ(share(policy, "b1", nodes).absolute_capacity, 0.35F);
  EXPECT_EQ(share(policy, "root", nodes).guaranteed, nodes[0].total);
}

TEST(Shares, WeightsAreRelativeToSiblings) {
  const PolicyPtr policy = load(two_levels({{"root.b.b1.capacity", "1w"}, {"root.b.b2.capacity", "3w"}}));
  EXPECT_EQ(share(policy, "b2", cluster({16384, 16})).guaranteed, Resources(9216, 9));
}

TEST(Shares, AmountsShrinkTogetherOnASmallCluster) {
  const PolicyPtr policy = load(two_leaves({{"root.a.capacity", "[memory=4Gi,vcores=4]"},
                                            {"root.b.capacity", "[memory=12Gi,vcores=12]"},
                                            {"root.a.maximum-capacity", "[memory=10Gi,vcores=10]"}}));
  const Share roomy = share(policy, "a", cluster({32768, 32}));
  EXPECT_EQ(roomy.guaranteed, Resources(4096, 4));
  EXPECT_EQ(roomy.maximum, Resources(10240, 10));
  EXPECT_EQ(roomy.absolute_capacity, 0.125F);
  const Share tight = share(policy, "a", cluster({8192, 8}));
  EXPECT_EQ(tight.guaranteed, Resources(2048, 2));
  EXPECT_EQ(tight.maximum, Resources(8192, 8));
  EXPECT_EQ(tight.configured_minimum, Resources(4096, 4));
}

TEST(Shares, VectorsServeAmountsThenPercentagesThenWeights) {
  const PolicyPtr policy = load({{"legacy-queue-mode.enabled", "false"},
                                 {"root.queues", "w,p,m"},
                                 {"root.w.capacity", "1w"},
                                 {"root.p.capacity", "[memory=25%, vcores=3w]"},
                                 {"root.m.capacity", "[memory=8Gi,vcores=50%]"},
                                 {"root.p.maximum-capacity", "[memory=50%,vcores=20]"}});
  const auto nodes = cluster({16384, 32});
  EXPECT_EQ(share(policy, "m", nodes).guaranteed, Resources(8192, 16));
  EXPECT_EQ(share(policy, "p", nodes).guaranteed, Resources(2048, 12));
  EXPECT_EQ(share(policy, "w", nodes).guaranteed, Resources(6144, 4));
  EXPECT_EQ(share(policy, "p", nodes).maximum, Resources(8192, 20));
  EXPECT_EQ(share(policy, "w", nodes).absolute_capacity, 0.375F);
}

TEST(Shares, EachLabelHasItsOwn) {
  const PolicyPtr policy =
      load(two_leaves({{"root.a.accessible-node-labels.x.capacity", "100"},
                       {"root.a.accessible-node-labels.x.maximum-am-resource-percent", "0.5"},
                       {"root.b.accessible-node-labels", " "}}));
  const std::vector<Partition> nodes{
      {.total = {8192, 8}}, {.label = "x", .total = {4096, 4}}, {.label = "y", .total = {4096, 4}}};
  EXPECT_EQ(share(policy, "a", nodes, 1).guaranteed, Resources(4096, 4));
  EXPECT_EQ(share(policy, "a", nodes, 1).am_percent, 0.5F);
  EXPECT_EQ(share(policy, "a", nodes, 0).am_percent, 0.1F);
  EXPECT_FALSE(share(policy, "b", nodes, 1).accessible);
  EXPECT_TRUE(share(policy, "a", nodes, 2).accessible);
  EXPECT_EQ(share(policy, "a", nodes, 2).maximum, Resources());
}

TEST(Shares, TheRatioBaseIsAtLeastTheMinimumAllocation) {
  const PolicyPtr policy = load(two_leaves());
  EXPECT_EQ(share(policy, "a", cluster({2048, 4})).ratio_base, Resources(1024, 1));
  EXPECT_EQ(share(policy, "b", cluster({2048, 4})).ratio_base, Resources(1536, 3));
}

TEST(Shares, AnEmptyClusterGivesZeroNotNan) {
  const PolicyPtr policy = load(two_leaves({kDominant, {"legacy-queue-mode.enabled", "false"}}));
  EXPECT_EQ(share(policy, "a", cluster({})).absolute_capacity, 0);
  EXPECT_EQ(share(policy, "a", cluster({})).guaranteed, Resources());
}

std::pair<std::int64_t, std::int64_t> limits_of_a(const Pairs& keys) {
  const PolicyPtr policy = load(two_leaves(keys));
  const AppLimits limits = compute_shares(*policy, cluster({8192, 8})).app_limits[must(policy->find("a"))];
  return {limits.per_queue, limits.per_user};
}

TEST(Shares, ApplicationLimitsFollowTheLargestCapacity) {
  using testing::Pair;
  EXPECT_THAT(limits_of_a({}), Pair(2500, 2500));
  EXPECT_THAT(limits_of_a({{"root.a.minimum-user-limit-percent", "25"}, {"root.a.user-limit-factor", "2"}}),
              Pair(2500, 1250));
  EXPECT_THAT(limits_of_a({{"root.a.maximum-applications", "7"}}), Pair(7, 7));
  EXPECT_THAT(limits_of_a({{"global-queue-max-application", "40"}}), Pair(40, 40));
  EXPECT_THAT(limits_of_a({{"root.a.accessible-node-labels.undeclared.capacity", "100"}}),
              Pair(10000, 10000));
}

}  // namespace
}  // namespace allot::config_test
