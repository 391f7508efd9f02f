#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Nodes = Host;
ALLOT_WITH_WORKERS(Nodes);

TEST_P(Nodes, ADrainingOneKeepsItsContainersAndGetsNoMore) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit("a");
  run(app, node, 2);
  ask(app, 1);
  must(scheduler().drain_node(node));
  EXPECT_EQ(beat(node).story(), "offered");
  EXPECT_TRUE(report(node).draining);
  EXPECT_EQ(report(node).containers, 2);
  must(scheduler().drain_node(node, false));
  EXPECT_EQ(beat(node).story(), "granted offered");
}

TEST_P(Nodes, OneThatShrinksUnderItsContainersGetsNothingUntilItHasRoom) {
  start();
  const NodeId node = add_node("n", 4);
  add_node("spare", 6);
  const AppId app = submit("a");
  const Refs held = run(app, node, 4);
  ask(app, 9);
  must(scheduler().resize_node(node, gb(2)));
  EXPECT_EQ(report(node).allocated, gb(4));
  EXPECT_EQ(report(node).available, Resources());
  EXPECT_EQ(queue("root.a").partitions[0].guaranteed[kMemory], 2 * kGb);
  scheduler().complete(Refs{held[0], held[1]});
  EXPECT_EQ(beat(node).story(), "offered");
  must(scheduler().resize_node(node, gb(5)));
  EXPECT_EQ(beat(node).story(), "granted*3 offered");
}

TEST_P(Nodes, RelabellingABusyOneMovesItsUsageToTheNewPartition) {
  start();
  must(scheduler().add_label("x"));
  const NodeId node = add_node("n", 8);
  const AppId app = submit_with_master("a");
  beat(node);
  const Refs tasks = run(app, node, 2);
  must(scheduler().relabel_node(node, "x"));
  const QueueReport after = queue("root.a");
  EXPECT_EQ(after.partitions.at(0).allocated, Resources());
  EXPECT_EQ(after.partitions.at(1).allocated, gb(3));
  EXPECT_EQ(after.partitions.at(1).am_used, gb(1));
  ask(app, 1);
  EXPECT_EQ(beat(node).story(), "offered");
  scheduler().complete(tasks);
  EXPECT_EQ(queue("root").partitions.at(1).allocated, gb(1));
}

TEST_P(Nodes, RemovingOneEndsItsContainersAndItsId) {
  start();
  const NodeId node = add_node("n", 8);
  run(submit("a"), node, 2);
  must(scheduler().remove_node(node));
  EXPECT_EQ(events().story(), "ended(node_lost)*2");
  EXPECT_EQ(queue("root").partitions[0].guaranteed, Resources());
  const NodeId again = add_node("n", 4);
  EXPECT_NE(again, node);
  EXPECT_EQ(beat(node).only(EventKind::unknown_node).node, node);
  EXPECT_EQ(report(again).available, gb(4));
}

TEST_P(Nodes, CallsAboutOneTakeEffectInOrder) {
  start();
  const NodeId node = add_node("n", 8);
  ask(submit("a"), 2);
  events();
  must(scheduler().drain_node(node));
  must(scheduler().heartbeat({node}));
  must(scheduler().drain_node(node, false));
  must(scheduler().heartbeat({node}));
  must(scheduler().remove_node(node));
  must(scheduler().heartbeat({node}));
  EXPECT_EQ(events().story(), "offered granted*2 offered ended(node_lost)*2 unknown_node");
}

TEST_P(Nodes, EveryChangeToOneGivesUpItsReservation) {
  for (int change = 0; change < 4; ++change) {
    start();
    must(scheduler().add_label("x"));
    const NodeId node = add_node("n", 4);
    add_node("spare", 4);
    run(submit("a"), node, 1);
    ask(submit("b"), 1, 4);
    ASSERT_EQ(beat(node).story(), "reserved offered");
    if (change == 0) must(scheduler().drain_node(node));
    if (change == 1) must(scheduler().resize_node(node, gb(2)));
    if (change == 2) must(scheduler().relabel_node(node, "x"));
    if (change == 3) must(scheduler().remove_node(node));
    EXPECT_EQ(events().of(EventKind::unreserved).size(), 1U) << change;
    EXPECT_EQ(queue("root").partitions[0].reserved, Resources()) << change;
    must(scheduler().audit());
  }
}

}  // namespace
}  // namespace allot::api_test
