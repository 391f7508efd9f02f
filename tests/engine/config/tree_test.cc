#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

using namespace std::chrono_literals;

TEST(QueueTree, IsFoundByPathOrByAUniqueLastName) {
  const PolicyPtr policy = load(two_leaves({{"root.b.queues", " a, c "}, {"root.b.a.capacity", "100"}}));
  std::vector<std::string> paths;
  for (const QueueIndex index : policy->top_down) paths.push_back(policy->queue(index).path);
  EXPECT_THAT(paths, ElementsAre("root", "root.a", "root.b", "root.b.a", "root.b.c"));
  EXPECT_EQ(queue(policy, "c").parent, must(policy->find("root.b")));
  EXPECT_THAT(why(policy->find("a")), HasSubstr("several queues are named 'a'"));
  EXPECT_EQ(policy->find("b.c").error().code, ErrorCode::not_found);
}

TEST(QueueTree, ChildrenInheritWhatYarnPassesDown) {
  const PolicyPtr policy = load(two_levels({{"root.ordering-policy", "priority-utilization"},
                                            {"root.b.state", "stopped"},
                                            {"root.b.accessible-node-labels", "x,y"},
                                            {"root.b.default-node-label-expression", "x"},
                                            {"root.b.b2.accessible-node-labels", " "},
                                            {"root.b.maximum-allocation-mb", "2048"},
                                            {"root.b.user-settings.ann.weight", "0.5"},
                                            {"root.b.user-limit-factor", "9"}}));
  const QueueConfig& leaf = queue(policy, "b1");
  EXPECT_EQ(queue(policy, "b").child_order, ChildOrder::priority_utilization);
  EXPECT_TRUE(leaf.stopped);
  EXPECT_TRUE(leaf.can_access("y"));
  EXPECT_FALSE(leaf.can_access("z"));
  EXPECT_EQ(leaf.default_label, "x");
  EXPECT_EQ(leaf.max_allocation, Resources(2048, 4));
  EXPECT_EQ(leaf.user_weights.at("ann"), 0.5F);
  EXPECT_EQ(leaf.user_limit_factor, 1);
  EXPECT_EQ(queue(policy, "b2").default_label, "");
  EXPECT_TRUE(queue(policy, "a").can_access("z"));
}

TEST(QueueTree, LeavesHaveOrdersAndLargestContainers) {
  const PolicyPtr policy = load(two_leaves({{"yarn.resource-types", "yarn.io/gpu"},
                                            {"root.a.ordering-policy", "fair"},
                                            {"root.a.ordering-policy.fair.enable-size-based-weight", "true"},
                                            {"root.a.maximum-allocation", "memory=6G, gpu=2"},
                                            {"root.b.ordering-policy", "fifo-with-partitions"},
                                            {"root.b.ordering-policy.exclusive-enforced-partitions", "x"}}));
  EXPECT_EQ(queue(policy, "a").app_order, AppOrder::fair);
  EXPECT_TRUE(queue(policy, "a").size_based_weight);
  EXPECT_EQ(policy->types.describe(queue(policy, "a").max_allocation),
            "[memory-mb=6144, vcores=0, yarn.io/gpu=2]");
  EXPECT_THAT(queue(policy, "b").ordered_labels, ElementsAre("x"));
}

TEST(QueueTree, LifetimesAreInheritedAndCapped) {
  const PolicyPtr policy = load(two_levels({{"root.b.maximum-application-lifetime", "100"},
                                            {"root.b.default-application-lifetime", "60"},
                                            {"root.b.b2.maximum-application-lifetime", "30"}}));
  EXPECT_EQ(app_lifetime(queue(policy, "a"), std::nullopt), std::nullopt);
  EXPECT_EQ(app_lifetime(queue(policy, "a"), 500s), 500s);
  EXPECT_EQ(app_lifetime(queue(policy, "b1"), std::nullopt), 60s);
  EXPECT_EQ(app_lifetime(queue(policy, "b1"), 500s), 100s);
  EXPECT_EQ(app_lifetime(queue(policy, "b2"), std::nullopt), 30s);
}

TEST(QueueTree, AReservableQueueSendsApplicationsToItsDefaultChild) {
  PolicyPtr policy = load(two_leaves({{"root.a.reservable", "true"}, {"root.a.user-limit-factor", "3"}}));
  EXPECT_EQ(submit(policy, {.user = "ann", .queue = "a"}), "root.a.a-default");
  EXPECT_EQ(queue(policy, "a-default").user_limit_factor, 3);
  EXPECT_EQ(share(policy, "a-default", cluster({4096, 4})).guaranteed, Resources(1024, 1));
}

TEST(QueueTree, RefusesWhatYarnRefuses) {
  const std::vector<std::pair<Pairs, std::string>> cases{
      {{{"root.queues", ""}}, "root must have children"},
      {{{"root.queues", "a,b,a"}}, "'a' is listed twice"},
      {{{"root.a.capacity", "35"}}, "root.queues = 'a,b': the children's capacities add up to 110, not 100"},
      {{{"root.a.capacity", "101"}}, "from 0 to 100"},
      {{{"root.a.capacity", "25%"}}, "root.a.capacity = '25%': expected a percentage"},
      {{{"root.a.capacity", "1w"}}, "mix percentages, weights and amounts"},
      {{{"root.a.capacity", "10001w"}}, "from 0 to 10000"},
      {{{"root.a.capacity", "100"}, {"root.b.capacity", "0"}}, "the parent has none"},
      {{{"root.b.b1.capacity", "0"}, {"root.b.b2.capacity", "0"}}, "add up to 0"},
      {{{"root.a.accessible-node-labels.x.capacity", "60"}}, "in label 'x' add up to 60"},
      {{{"root.a.accessible-node-labels.x", "60"}}, "must follow the label"},
      {{{"root.a.maximum-capacity", "2w"}}, "cannot be a weight"},
      {{{"root.b.state", "STOPPED"}, {"root.b.b1.state", "RUNNING"}}, "its parent root.b is stopped"},
      {{{"root.a.state", "DRAINING"}}, "expected RUNNING or STOPPED"},
      {{{"root.b.ordering-policy", "fair"}}, "a parent's order is"},
      {{{"root.a.ordering-policy", "utilization"}}, "a leaf's order is"},
      {{{"root.b.accessible-node-labels", "x"}, {"root.b.b1.accessible-node-labels", "y"}},
       "may not use 'y'"},
      {{{"root.b.accessible-node-labels", "x"}, {"root.b.b1.accessible-node-labels", "*"}},
       "may not use every label"},
      {{{"root.a.accessible-node-labels", "x"}, {"root.a.default-node-label-expression", "y"}},
       "root.a may not use 'y'"},
      {{{"root.a.maximum-allocation-mb", "9000"}}, "more than the cluster's maximum allocation"},
      {{{"root.a.maximum-allocation", "memory-mb=4Gi"}}, "M, G or no unit"},
      {{{"root.a.user-settings.ann.weight", "2"}}, "ann's weight of 2"},
      {{{"root.maximum-application-lifetime", "5"}, {"root.a.default-application-lifetime", "6"}},
       "longer than the maximum of 5 s"},
      {{{"root.b.reservable", "true"}}, "a parent cannot be reservable"}};
  for (const auto& [keys, cause] : cases) EXPECT_THAT(verdict(two_levels(keys)), HasSubstr(cause));
}

TEST(QueueTree, AcceptsWhatYarnAccepts) {
  EXPECT_EQ(verdict(two_leaves({{"root.a.capacity", "25.04"}})), "accepted");
  EXPECT_EQ(verdict(two_leaves({{"root.a.maximum-capacity", "10"}})), "accepted");
  EXPECT_EQ(verdict(two_levels({{"root.b.b1.capacity", "1w"}, {"root.b.b2.capacity", "0w"}})), "accepted");
  EXPECT_EQ(verdict(two_levels({{"root.b.b1.capacity", "0"},
                                {"root.b.b2.capacity", "0"},
                                {"root.b.allow-zero-capacity-sum", "true"}})),
            "accepted");
}

TEST(QueueTree, AmountsMustNest) {
  const Pairs amounts = two_levels({{"root.a.capacity", "[memory=1Gi]"},
                                    {"root.b.capacity", "[memory=4Gi]"},
                                    {"root.b.b1.capacity", "[memory=2Gi]"},
                                    {"root.b.b2.capacity", "[memory=2Gi]"},
                                    {"root.b.maximum-capacity", "[memory=5Gi]"}});
  EXPECT_EQ(verdict(amounts), "accepted");
  EXPECT_THAT(verdict(plus(amounts, {{"root.b.b1.capacity", "[memory=3Gi]"}})),
              HasSubstr("add up to [memory-mb=5120, vcores=0]"));
  EXPECT_THAT(verdict(plus(amounts, {{"root.b.b1.maximum-capacity", "[memory=6Gi]"}})),
              HasSubstr("more than its parent's maximum"));
  EXPECT_THAT(verdict(plus(amounts, {{"root.b.b1.maximum-capacity", "[memory=1Gi]"}})),
              HasSubstr("more than its maximum"));
  EXPECT_THAT(verdict(plus(amounts, {{"root.b.b1.capacity", "50"}, {"root.b.b2.capacity", "50"}})),
              HasSubstr("or neither"));
}

TEST(QueueTree, DepthIsBounded) {
  const auto chain = [](int levels) {
    Pairs keys;
    for (std::string path = "root"; --levels > 0; path += ".q")
      keys = plus(keys, {{path + ".queues", "q"}, {path + ".q.capacity", "100"}});
    return keys;
  };
  EXPECT_EQ(verdict(chain(kMaxQueueDepth)), "accepted");
  EXPECT_THAT(verdict(chain(kMaxQueueDepth + 1)), HasSubstr("more than 32 levels"));
}

TEST(QueueTree, SizeIsBounded) {
  std::string names;
  for (std::size_t count = 0; count < kMaxQueues; ++count) names += "q" + std::to_string(count) + ",";
  EXPECT_THAT(verdict({{"root.queues", names}}), HasSubstr("more than 100000 queues"));
}

}  // namespace
}  // namespace allot::config_test
