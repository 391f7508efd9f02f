#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Metrics = Host;
ALLOT_WITH_WORKERS(Metrics);

const Keys kHalfOfLabelX{{"root.a.user-limit-factor", "1"},
                         {"root.accessible-node-labels.x.capacity", "100"},
                         {"root.a.accessible-node-labels.x.capacity", "50"},
                         {"root.b.accessible-node-labels.x.capacity", "50"},
                         {"root.a.accessible-node-labels.x.maximum-capacity", "50"}};

TEST_P(Metrics, AQueueAtItsMaximumInALabelHasNothingAvailable) {
  start(kHalfOfLabelX);
  must(scheduler().add_label("x", false));
  const NodeId node = add_node("n", 10, "x");
  const AppId app = must(scheduler().submit({.user = "ann", .queue = "a", .label = "x", .master = gb(1)}));
  beat(node);
  ask(app, 5);
  beat(node);
  const QueueReport a = queue("root.a");
  EXPECT_EQ(a.allocated[kMemory], 5 * kGb);
  EXPECT_EQ(a.available[kMemory], 0);
  EXPECT_EQ(a.partitions.at(1).label, "x");
  EXPECT_EQ(a.partitions.at(1).pending, gb(1));
}

TEST_P(Metrics, AvailableIsClampedInEachPartitionAndThenSummed) {
  start(kHalfOfLabelX);
  must(scheduler().add_label("x", false));
  const NodeId shared = add_node("shared", 10, "x");
  const NodeId plain = add_node("plain", 10);
  const AppId app = submit_with_master("a");
  beat(plain);
  ask(app, 3);
  for (int round = 0; round < 5; ++round) beat(shared);
  EXPECT_EQ(queue("root.a").allocated[kMemory], 4 * kGb);
  EXPECT_EQ(queue("root.a").available[kMemory], 3584);
  run(app, plain, 1);
  EXPECT_EQ(queue("root.a").allocated[kMemory], 5 * kGb);
  EXPECT_EQ(queue("root.a").available[kMemory], 2560);
  run(app, plain, 1);
  EXPECT_EQ(queue("root.a").available[kMemory], 2 * kGb);
}

TEST_P(Metrics, AReservationCountsAsUsedButNotAsAllocated) {
  start();
  const NodeId node = add_node("n", 4);
  add_node("spare", 12);
  const AppId app = submit("a");
  run(app, node, 2);
  ask(app, 2, 4);
  beat(node);
  const PartitionMetrics a = queue("root.a").partitions.at(0);
  EXPECT_EQ(a.allocated, gb(2));
  EXPECT_EQ(a.reserved[kMemory], 4 * kGb);
  EXPECT_EQ(a.pending[kMemory], 8 * kGb);
  EXPECT_EQ(a.maximum[kMemory], 16 * kGb);
  EXPECT_EQ((std::vector{a.used_ratio, a.reserved_ratio, a.absolute_used_ratio, a.absolute_reserved_ratio}),
            (std::vector{1.5F, 1.0F, 0.375F, 0.25F}));
  EXPECT_EQ((std::vector{a.containers, a.reserved_containers, a.pending_containers}),
            (std::vector<std::int64_t>{2, 1, 2}));
  EXPECT_EQ(report(node).available, gb(2));
  EXPECT_EQ(report(node).reserved, a.reserved);
}

TEST_P(Metrics, RatiosAreOverAtLeastTheMinimumAllocation) {
  start({{"root.a.capacity", "1"}, {"root.b.capacity", "99"}});
  run(submit("a"), add_node("n", 8), 2);
  EXPECT_EQ(queue("root.a").partitions[0].guaranteed[kMemory], 81);
  EXPECT_EQ(queue("root.a").partitions[0].used_ratio, 2);
}

TEST_P(Metrics, AManagedLeafWithNoCapacityIsMeasuredAgainstItsTemplate) {
  start(kManagedB);
  const NodeId node = add_node("n", 8);
  submit("", "ann");
  submit("", "bob");
  run(submit("", "cy"), node, 1);
  EXPECT_EQ(queue("root.b.cy").partitions[0].guaranteed, Resources());
  EXPECT_FLOAT_EQ(queue("root.b.cy").partitions[0].used_ratio, 1.0F / 3);
}

TEST_P(Metrics, UsersAreReportedByNameAndParentsSumTheirLeaves) {
  start({{"user-limit-factor", "1"}});
  const NodeId node = add_node("n", 16);
  run(submit("b", "bob"), node, 3);
  run(submit("b", "ann"), node, 2);
  ask(submit("a"), 4);
  const UserReport bob = queue("root.b").users.at(1);
  EXPECT_EQ(bob.user, "bob");
  EXPECT_EQ(bob.partitions.at(0).allocated, gb(3));
  EXPECT_EQ(bob.partitions.at(0).limit[kMemory], 12 * kGb);
  EXPECT_EQ(bob.partitions.at(0).available[kMemory], 9 * kGb);
  const QueueReport root = queue("root");
  EXPECT_EQ(root.allocated, gb(5));
  EXPECT_EQ(root.pending, gb(4));
  EXPECT_EQ(root.containers, 5);
  EXPECT_EQ(root.active_apps, 3);
}

TEST_P(Metrics, EveryResourceTypeIsCountedAndCanBind) {
  start({kDominant, {"yarn.resource-types", "gpu"}});
  const std::size_t gpu = scheduler().resource_types().index_of("gpu").value();
  Resources total = gb(16);
  Resources size = gb(1);
  total[gpu] = 4;
  size[gpu] = 2;
  const NodeId node = must(scheduler().add_node({"n", total}));
  must(scheduler().ask({submit("b"), size, 3}));
  EXPECT_EQ(beat(node).grants().size(), 2U);
  EXPECT_EQ(queue("root.b").allocated, size * 2);
  EXPECT_EQ(queue("root.b").pending, size);
  EXPECT_EQ(queue("root.b").partitions[0].absolute_used_ratio, 1);
}

TEST_P(Metrics, TheOldestWaitRunsFromWhenAnAskBeganOrWasLastServed) {
  start();
  const NodeId node = add_node("n", 1);
  advance(1s);
  const AppId app = submit("a");
  ask(app, 2);
  scheduler().advance(5s);
  EXPECT_EQ(queue("root").oldest_wait, 4s);
  beat(node);
  advance(7s);
  EXPECT_EQ(queue("root.a").users.at(0).oldest_wait, 2s);
  must(scheduler().ask({.app = app, .change = AskChange::cancel}));
  EXPECT_EQ(queue("root").oldest_wait, 0s);
}

TEST_P(Metrics, HeadroomIsTheLeastThatTheUserAndTheClusterHaveLeft) {
  start({{"root.a.user-limit-factor", "1"}});
  const NodeId node = add_node("n", 16);
  const AppId app = submit("a");
  run(app, node, 1);
  EXPECT_EQ(report(app).headroom[kMemory], 3 * kGb);
  run(submit("b"), node, 13);
  EXPECT_EQ(report(app).headroom[kMemory], 2 * kGb);
}

}  // namespace
}  // namespace allot::api_test
