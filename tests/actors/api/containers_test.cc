#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Grants = Host;
ALLOT_WITH_WORKERS(Grants);

TEST_P(Grants, AHeartbeatEndsTheCompletedBeforeItOffersTheirRoom) {
  start();
  const NodeId node = add_node("n", 1);
  const AppId app = submit("a");
  const std::vector done{run(app, node, 1).at(0).container};
  ask(app, 1);
  EXPECT_EQ(beat(node).story(), "offered");
  const Events next = beat({.node = node, .completed = done});
  EXPECT_EQ(next.story(), "ended(completed) granted offered");
  EXPECT_EQ(next.only(EventKind::ended).container, done[0]);
  EXPECT_NE(next.only(EventKind::granted).container, done[0]);
}

TEST_P(Grants, RepeatedAndStaleReportsChangeNothing) {
  start();
  const NodeId node = add_node("n", 4);
  const NodeId other = add_node("other", 4);
  const Refs held = run(submit("a"), node, 2);
  const Refs strangers{{other, held[1].container}, {node, {999}}, {{12345}, held[1].container}, {}};
  scheduler().complete(Refs{held[0], held[0]});
  for (const Refs& refs : {Refs{held[0]}, strangers}) {
    scheduler().complete(refs);
    scheduler().stop(refs);
    scheduler().hand_back(refs);
  }
  EXPECT_EQ(events().story(), "ended(completed)");
  EXPECT_EQ(queue("root").allocated, gb(1));
  EXPECT_EQ(queue("root").pending, Resources());
}

TEST_P(Grants, AStoppedOneKeepsItsRoomUntilItsEndIsConfirmed) {
  start();
  const NodeId node = add_node("n", 1);
  const AppId app = submit("a");
  const Refs held = run(app, node, 1);
  ask(app, 1);
  scheduler().stop(held);
  scheduler().stop(held);
  EXPECT_EQ(events().story(), "stop_requested(released)");
  EXPECT_EQ(beat(node).story(), "offered");
  EXPECT_EQ(queue("root.a").allocated, gb(1));
  scheduler().complete(held);
  EXPECT_EQ(events().story(), "ended(released)");
  EXPECT_EQ(beat(node).story(), "granted offered");
}

TEST_P(Grants, HandingOneBackRestoresItsAsk) {
  start();
  const NodeId node = add_node("n", 4);
  const AppId app = submit("a");
  must(scheduler().ask({app, gb(2), 1, {4, 9}}));
  scheduler().hand_back(beat(node).grants());
  EXPECT_EQ(events().story(), "ended(handed_back)");
  EXPECT_EQ(report(app).allocated, Resources());
  EXPECT_EQ(report(app).pending[kMemory], 2 * kGb);
  EXPECT_EQ(beat(node).only(EventKind::granted).ask(), (AskKey{4, 9}));
}

TEST_P(Grants, HandingBackOneThatWasToldToStopRestoresNothing) {
  start();
  const NodeId node = add_node("n", 4);
  const AppId app = submit("a");
  const Refs held = run(app, node, 1);
  scheduler().stop(held);
  scheduler().hand_back(held);
  EXPECT_EQ(events().story(), "stop_requested(released) ended(released)");
  EXPECT_EQ(report(app).pending, Resources());
}

TEST_P(Grants, AFinishedApplicationIsChargedUntilItsLastOneEnds) {
  start();
  const NodeId node = add_node("n", 2);
  const AppId app = submit("a");
  const Refs held = run(app, node, 2);
  ask(app, 5);
  must(scheduler().finish(app));
  EXPECT_EQ(events().story(), "stop_requested(app_finished)*2");
  EXPECT_EQ(queue("root.a").allocated, gb(2));
  EXPECT_EQ(queue("root.a").pending, Resources());
  EXPECT_EQ(queue("root.a").active_apps, 0);
  scheduler().complete(held);
  EXPECT_EQ(events().story(), "ended(app_finished)*2");
  EXPECT_TRUE(queue("root.a").users.empty());
}

TEST_P(Grants, AFullListEndsTheLaunchedOnesThatItLacks) {
  start();
  const NodeId node = add_node("n", 4);
  const Refs held = run(submit("a"), node, 3);
  const std::vector launched{held[0].container, held[1].container};
  EXPECT_EQ(beat({.node = node, .launched = launched}).story(), "offered");
  // The third may still be on its way to the node.
  const std::vector running{held[0].container};
  EXPECT_EQ(beat({.node = node, .running = running}).only(EventKind::ended).container, held[1].container);
  const Events empty = beat({.node = node, .running = std::span<const ContainerId>()});
  EXPECT_EQ(empty.only(EventKind::ended).container, held[0].container);
  EXPECT_EQ(report(node).containers, 1);
}

TEST_P(Grants, AFullListReportsStrangersAsOrphans) {
  start();
  const NodeId node = add_node("n", 4);
  const std::vector running{run(submit("a"), node, 1).at(0).container, ContainerId{999}};
  const Events listed = beat({.node = node, .running = running});
  EXPECT_EQ(listed.story(), "orphan offered");
  EXPECT_EQ(listed.only(EventKind::orphan).container, running[1]);
  EXPECT_EQ(report(node).allocated, gb(1));
}

}  // namespace
}  // namespace allot::api_test
