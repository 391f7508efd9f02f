#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Asks = Host;
ALLOT_WITH_WORKERS(Asks);

TEST_P(Asks, AGrantNamesItsAskItsRoundedSizeAndTheTags) {
  start({}, {.epoch = 7});
  const NodeId node = must(scheduler().add_node({.name = "n", .resources = gb(8), .tag = 11}));
  const AppId app = must(scheduler().submit({.user = "ann", .queue = "a", .tag = 22}));
  must(scheduler().ask({app, {1500, 1}, 1, {3, 44}}));
  const Event grant = beat(node).only(EventKind::granted);
  EXPECT_EQ(grant.ask(), (AskKey{3, 44}));
  EXPECT_EQ(*grant.size, Resources(2048, 1));
  EXPECT_EQ(grant.node, node);
  EXPECT_EQ(grant.app, app);
  EXPECT_EQ(grant.node_tag, 11U);
  EXPECT_EQ(grant.app_tag, 22U);
  EXPECT_FALSE(grant.master);
  EXPECT_EQ((std::vector<int>{node.epoch(), app.epoch(), grant.container.epoch()}), std::vector(3, 7));
}

TEST_P(Asks, AddingDoesNotRaceWithAGrantInFlight) {
  start();
  const NodeId node = add_node("n", 2);
  const AppId app = submit("a");
  ask(app, 3);
  events();
  must(scheduler().heartbeat({node}));
  ask(app, 4);
  EXPECT_EQ(events().story(), "granted*2 offered");
  EXPECT_EQ(report(app).pending, gb(5));
}

TEST_P(Asks, CancellingStopsAtZero) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit("a");
  ask(app, 5);
  must(scheduler().ask({.app = app, .count = 2, .change = AskChange::cancel}));
  EXPECT_EQ(report(app).pending, gb(3));
  must(scheduler().ask({.app = app, .count = 9, .change = AskChange::cancel}));
  must(scheduler().ask({.app = app, .count = 1, .key = {5, 5}, .change = AskChange::cancel}));
  EXPECT_EQ(beat(node).story(), "offered");
  ask(app, 1);
  EXPECT_EQ(beat(node).story(), "granted offered");
}

TEST_P(Asks, SettingReplacesTheCountAndTheSize) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit("a");
  ask(app, 5);
  must(scheduler().ask({.app = app, .size = gb(2), .count = 2, .change = AskChange::set}));
  EXPECT_EQ(beat(node).story(), "granted*2 offered");
  EXPECT_EQ(report(app).allocated[kMemory], 4 * kGb);
}

TEST_P(Asks, LowerPrioritiesAreServedFirstAndThenLowerIds) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit("a");
  for (const AskKey key : {AskKey{2, 0}, AskKey{1, 9}, AskKey{1, 4}})
    must(scheduler().ask({app, gb(1), 1, key}));
  std::vector<AskKey> served;
  for (const Event& grant : beat(node).of(EventKind::granted)) served.push_back(grant.ask());
  EXPECT_EQ(served, (std::vector<AskKey>{{1, 4}, {1, 9}, {2, 0}}));
}

TEST_P(Asks, EachInABatchGetsItsOwnAnswer) {
  start();
  add_node("n", 8);
  const std::vector<AppSpec> specs{{"ann", "a"}, {"ann", "nowhere"}, {"ann", "b"}};
  const std::vector<Result<AppId>> apps = scheduler().submit(specs);
  EXPECT_TRUE(refused(apps.at(1), ErrorCode::not_found, "nowhere"));
  EXPECT_LT(*apps.at(0), *apps.at(2));
  const std::vector<AskSpec> asks{{*apps[0], gb(1), -1}, {*apps[2], gb(1), 2}};
  const std::vector<Status> answers = scheduler().ask(asks);
  EXPECT_TRUE(refused(answers.at(0), ErrorCode::invalid, "-1"));
  EXPECT_TRUE(answers.at(1).ok());
  EXPECT_EQ(queue("root").pending, gb(2));
}

TEST_P(Asks, OneThatDoesNotFitReservesTheNodeUntilItDoes) {
  start();
  const NodeId node = add_node("n", 4);
  add_node("spare", 4);
  const Refs small = run(submit("a"), node, 2);
  const AppId big = submit("b");
  ask(big, 1, 4);
  EXPECT_EQ(beat(node).only(EventKind::reserved).app, big);
  EXPECT_EQ(report(node).reserved_for, big);
  ask(submit("a"), 1);
  EXPECT_EQ(beat(node).story(), "offered");
  scheduler().complete(small);
  EXPECT_EQ(beat(node).story(), "unreserved granted offered");
  EXPECT_EQ(report(big).allocated[kMemory], 4 * kGb);
}

TEST_P(Asks, AReservationIsTradedForANodeWithRoom) {
  start();
  const NodeId busy = add_node("busy", 4);
  const NodeId idle = add_node("idle", 4);
  add_node("spare", 4);
  run(submit("a"), busy, 2);
  const AppId big = submit("b");
  ask(big, 1, 4);
  EXPECT_EQ(beat(busy).story(), "reserved offered");
  const Events trade = beat(idle);
  EXPECT_EQ(trade.only(EventKind::granted).node, idle);
  EXPECT_EQ(trade.only(EventKind::unreserved).node, busy);
  EXPECT_EQ(report(big).reserved, Resources());
}

}  // namespace
}  // namespace allot::api_test
