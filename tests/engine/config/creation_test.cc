#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

using namespace std::chrono_literals;

const std::string kFlexible = "root.b.auto-queue-creation-v2.";
const std::string kManaged = "root.b.auto-create-child-queue.";

PolicyPtr flexible(const Pairs& more = {}) {
  return load(plus(two_leaves({{kFlexible + "enabled", "true"}}), more));
}

Pairs managed(const Pairs& more = {}) {
  return plus(two_leaves({{kManaged + "enabled", "true"},
                          {"root.b.leaf-queue-template.capacity", "50"},
                          {"queue-mappings", "u:%user:b.%user"}}),
              more);
}

PolicyPtr with_users(const Pairs& keys, const std::vector<std::string>& users) {
  PolicyPtr policy = load(keys);
  for (const std::string& user : users) EXPECT_EQ(submit(policy, {.user = user}), "root.b." + user);
  return policy;
}

std::int64_t memory_of(const PolicyPtr& policy, std::string_view name) {
  return share(policy, name, cluster({8192, 8})).guaranteed[kMemory];
}

TEST(CreatedQueues, ShareTheirParentEquallyWithNoUserOrMasterLimit) {
  const PolicyPtr before = flexible();
  PolicyPtr policy = before;
  EXPECT_EQ(submit(policy, {.queue = "root.b.one"}), "root.b.one");
  EXPECT_EQ(submit(policy, {.queue = "b.team.two"}), "root.b.team.two");
  EXPECT_EQ(memory_of(policy, "two"), 3072);
  EXPECT_EQ(queue(policy, "one").user_limit_factor, -1);
  EXPECT_EQ(share(policy, "one", cluster({})).am_percent, 1);
  EXPECT_EQ(must(route(*policy, {.queue = "b.team.two"})).grown, nullptr);
  EXPECT_EQ(&queue(policy, "a"), &queue(before, "a"));
  EXPECT_THAT(queue(before, "b").children, IsEmpty());
}

TEST(CreatedQueues, TakeTheirOwnKeysThenTheMostSpecificTemplate) {
  PolicyPtr policy = flexible({{kFlexible + "template.priority", "1"},
                               {kFlexible + "leaf-template.priority", "2"},
                               {"root.b.*.auto-queue-creation-v2.template.priority", "3"},
                               {"root.b.own.priority", "4"}});
  for (const char* name : {"b.leaf", "b.team.deep", "b.own"}) submit(policy, {.queue = name});
  EXPECT_EQ(queue(policy, "team").priority, 1);
  EXPECT_EQ(queue(policy, "leaf").priority, 2);
  EXPECT_EQ(queue(policy, "deep").priority, 3);
  EXPECT_EQ(queue(policy, "own").priority, 4);
  EXPECT_THAT(policy->warnings, IsEmpty());
}

TEST(CreatedQueues, AreLimitedInPlaceDepthAndNumber) {
  PolicyPtr policy = flexible({{kFlexible + "max-queues", "1"}});
  EXPECT_THAT(submit(policy, {.queue = "root.c"}), HasSubstr("there is no queue 'root.c'"));
  EXPECT_THAT(submit(policy, {.queue = "root.b..c"}), HasSubstr("there is no queue"));
  EXPECT_THAT(submit(policy, {.queue = "root.b.x.y.z"}), HasSubstr("at most 2 levels"));
  EXPECT_EQ(submit(policy, {.queue = "root.b.x"}), "root.b.x");
  EXPECT_THAT(submit(policy, {.queue = "root.b.x.y"}), HasSubstr("there is no queue"));
  EXPECT_EQ(route(*policy, {.queue = "root.b.y"}).error().code, ErrorCode::limit);
}

TEST(CreatedQueues, NeedWeightsInLegacyMode) {
  PolicyPtr policy = load(two_levels({{kFlexible + "enabled", "true"}}));
  EXPECT_THAT(policy->warnings, ElementsAre(HasSubstr("unless the children have weights")));
  EXPECT_THAT(submit(policy, {.queue = "root.b.x"}), HasSubstr("must all have weights"));
}

TEST(CreatedQueues, GoAwayWhenIdleUnlessToldNotTo) {
  PolicyPtr policy = flexible({{"root.b.kept.auto-queue-creation-v2.queue-auto-removal.enable", "false"}});
  for (const char* name : {"b.idle", "b.kept"}) submit(policy, {.queue = name});
  const std::vector idle{policy->index_of("idle")};
  EXPECT_EQ(idle_lifetime(*policy, idle[0]), 300s);
  EXPECT_EQ(idle_lifetime(*policy, policy->index_of("kept")), std::nullopt);
  policy = without_queues(*policy, idle);
  EXPECT_EQ(policy->index_of("idle"), kNoQueue);
  EXPECT_EQ(memory_of(policy, "kept"), 6144);
}

TEST(ManagedParent, GivesItsTemplateWhileItHasCapacityLeft) {
  const PolicyPtr policy = with_users(managed(), {"ann", "bob", "cy"});
  EXPECT_EQ(memory_of(policy, "bob"), 3072);
  const Share waiting = share(policy, "cy", cluster({8192, 8}));
  EXPECT_EQ(waiting.guaranteed, Resources());
  EXPECT_EQ(waiting.maximum, Resources(8192, 8));
  EXPECT_EQ(waiting.ratio_base, Resources(3072, 3));
  EXPECT_EQ(compute_shares(*policy, cluster({})).app_limits[policy->index_of("cy")].per_queue, kUnlimited);
}

TEST(ManagedParent, MovesCapacityFromIdleLeavesToTheOldestWaiting) {
  const PolicyPtr policy = with_users(managed(), {"ann", "bob", "cy", "di"});
  const std::vector busy{policy->index_of("di"), policy->index_of("cy"), policy->index_of("bob")};
  const PolicyPtr after = rebalance_managed_leaves(*policy, cluster({8192, 8}), busy);
  ASSERT_NE(after, nullptr);
  EXPECT_THAT((std::vector{memory_of(after, "ann"), memory_of(after, "bob"), memory_of(after, "cy"),
                           memory_of(after, "di")}),
              ElementsAre(0, 3072, 0, 3072));
  EXPECT_EQ(rebalance_managed_leaves(*after, cluster({8192, 8}), busy), nullptr);
}

TEST(ManagedParent, DividesAmountsToo) {
  const PolicyPtr policy = with_users(managed({{"root.a.capacity", "[memory=1024]"},
                                               {"root.b.capacity", "[memory=5000]"},
                                               {"root.b.leaf-queue-template.capacity", "[memory=2048]"}}),
                                      {"ann", "bob", "cy"});
  EXPECT_EQ(memory_of(policy, "bob"), 2048);
  EXPECT_EQ(memory_of(policy, "cy"), 0);
}

TEST(ManagedParent, RefusesDirectSubmitsAndMayRefuseWhenFull) {
  PolicyPtr policy =
      with_users(managed({{kManaged + "fail-on-exceeding-parent-capacity", "true"}}), {"ann", "bob"});
  EXPECT_THAT(submit(policy, {.user = "cy"}), HasSubstr("capacity is given out"));
  EXPECT_THAT(submit(policy, {.user = "ann", .queue = "ann"}), HasSubstr("only a mapping rule"));
  EXPECT_THAT(verdict(managed({{"root.b.leaf-queue-template.capacity", "[memory=1024]"}})),
              HasSubstr("only if root.b does"));
}

}  // namespace
}  // namespace allot::config_test
