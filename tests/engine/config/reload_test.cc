#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

Result<PolicyPtr> reload(const PolicyPtr& current, const Pairs& keys) {
  return reload_policy(*current, config_of(keys));
}

TEST(Reload, QueuesKeepTheirIndexAndSerial) {
  const PolicyPtr before = load(two_leaves());
  const PolicyPtr after = must(reload(before, two_leaves({{"root.queues", "c,b,a"}})));
  EXPECT_THAT(queue(after, "root").children, ElementsAre(3, before->index_of("b"), before->index_of("a")));
  EXPECT_EQ(queue(after, "a").serial, queue(before, "a").serial);
}

TEST(Reload, OnlyAStoppedQueueCanBeRemovedAndItsIndexIsReusedLater) {
  const PolicyPtr first = load(two_leaves());
  const Pairs without_a{{"root.queues", "b,c"}, {"root.b.capacity", "100"}};
  EXPECT_THAT(why(reload(first, without_a)), HasSubstr("root.a cannot be removed while it runs"));
  const PolicyPtr second = must(reload(first, plus(without_a, {{"root.a.state", "STOPPED"}})));
  const QueueIndex freed = first->index_of("a");
  EXPECT_EQ(second->queues[freed], nullptr);
  EXPECT_THAT(second->warnings, IsEmpty());
  const PolicyPtr third = must(reload(second, plus(without_a, {{"root.queues", "b,c,d"}})));
  EXPECT_EQ(third->index_of("d"), freed);
  EXPECT_NE(third->queue(freed).serial, first->queue(freed).serial);
}

TEST(Reload, AStoppedQueueRunsAgainOnlyWhenItsOwnKeySaysSo) {
  const PolicyPtr stopped = must(reload(load(two_levels()), two_levels({{"root.b.state", "STOPPED"}})));
  EXPECT_TRUE(queue(must(reload(stopped, two_levels())), "b").stopped);
  const PolicyPtr started =
      must(reload(stopped, two_levels({{"root.b.state", "RUNNING"}, {"root.b.b1.state", "RUNNING"}})));
  EXPECT_FALSE(queue(started, "b1").stopped);
  EXPECT_TRUE(queue(started, "b2").stopped);
}

TEST(Reload, OnlyAStoppedLeafCanBecomeAParent) {
  const PolicyPtr before = load(two_leaves());
  EXPECT_THAT(why(reload(before, two_levels())), HasSubstr("must be STOPPED before"));
  EXPECT_FALSE(queue(must(reload(before, two_levels({{"root.b.state", "STOPPED"}}))), "b").leaf);
}

TEST(Reload, RefusesWhatCannotChangeLive) {
  const PolicyPtr before = load(two_levels());
  EXPECT_THAT(why(reload(before, two_levels({{"root.a.maximum-allocation-mb", "2048"}}))),
              HasSubstr("cannot go down"));
  EXPECT_THAT(why(reload(before, two_levels({{"yarn.resource-types", "disk"}}))),
              HasSubstr("cannot change the resource types"));
  EXPECT_THAT(why(reload(before, two_levels({{"root.b.auto-create-child-queue.enabled", "true"}}))),
              HasSubstr("of the parent root.b"));
}

TEST(Reload, KeepsTheCalculatorAndTheMinimumAndSaysSo) {
  const PolicyPtr after = must(
      reload(load(two_leaves()), two_leaves({kDominant, {"yarn.scheduler.minimum-allocation-mb", "512"}})));
  EXPECT_FALSE(after->calculator.dominant());
  EXPECT_EQ(after->calculator.minimum()[kMemory], 1024);
  EXPECT_THAT(after->warnings, ElementsAre(HasSubstr("restart"), HasSubstr("restart")));
}

TEST(Reload, CreatedQueuesStayAfterConfiguredOnesAndTakeNewTemplates) {
  const Pairs keys = two_leaves({{"root.b.auto-queue-creation-v2.enabled", "true"}});
  PolicyPtr policy = load(keys);
  ASSERT_EQ(submit(policy, {.queue = "root.b.team.ann"}), "root.b.team.ann");
  const Pairs listed = plus(keys, {{"root.b.queues", "c"},
                                   {"root.b.c.capacity", "1w"},
                                   {"root.b.auto-queue-creation-v2.template.capacity", "2w"}});
  const PolicyPtr after = must(reload(policy, listed));
  EXPECT_THAT(queue(after, "b").children, ElementsAre(after->index_of("c"), policy->index_of("team")));
  EXPECT_EQ(share(after, "ann", cluster({8192, 8})).guaranteed, Resources(4096, 4));
  EXPECT_THAT(why(reload(policy, plus(listed, {{"root.b.c.capacity", "100"}}))),
              HasSubstr("created there count too"));
  EXPECT_FALSE(
      queue(must(reload(policy, plus(listed, {{"root.b.queues", "team"}, {"root.b.team.capacity", "1w"}}))),
            "team")
          .created);
  EXPECT_EQ(must(reload(policy, two_leaves()))->index_of("ann"), kNoQueue);
}

}  // namespace
}  // namespace allot::config_test
