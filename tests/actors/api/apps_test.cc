#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Apps = Host;
ALLOT_WITH_WORKERS(Apps);

TEST_P(Apps, AMoveTakesContainersAsksAndReservationsAlong) {
  start();
  const NodeId node = add_node("n", 4);
  add_node("spare", 8);
  const AppId app = submit("a");
  const Refs held = run(app, node, 2);
  ask(app, 1, 4);
  ASSERT_EQ(beat(node).story(), "reserved offered");
  must(scheduler().move(app, "b"));
  EXPECT_EQ(events().story(), "app_activated");
  EXPECT_EQ(queue("root.a").partitions[0].used(), Resources());
  EXPECT_EQ(queue("root.b").allocated, gb(2));
  EXPECT_EQ(queue("root.b").partitions[0].reserved[kMemory], 4 * kGb);
  scheduler().complete(held);
  EXPECT_EQ(beat(node).story(), "unreserved granted offered");
}

TEST_P(Apps, CallsKeepTheirOrderAcrossMoves) {
  start();
  const Refs held = run(submit("a"), add_node("n", 8), 2);
  const AppId app = scheduler().apps().at(0).id;
  for (const char* target : {"b", "a", "b"}) {
    must(scheduler().ask({.app = app, .size = gb(1), .count = 10, .change = AskChange::set}));
    must(scheduler().move(app, target));
    must(scheduler().ask({.app = app, .count = 3, .change = AskChange::cancel}));
    scheduler().complete(Refs{held[0]});
  }
  EXPECT_EQ(must(scheduler().app(app)).queue, "root.b");
  EXPECT_EQ(report(app).pending, gb(7));
  EXPECT_EQ(report(app).allocated, gb(1));
}

TEST_P(Apps, AMoveWithinAFullParentMakesNoRoomInIt) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    start({{"root.b.maximum-capacity", "75"},
           {"root.b.queues", "from,to,other"},
           {"root.b.from.capacity", "34"},
           {"root.b.to.capacity", "33"},
           {"root.b.other.capacity", "33"}},
          {.seed = seed});
    const NodeId node = add_node("n", 16);
    const AppId app = submit("from");
    run(app, node, 12);
    ask(submit("other"), 4);
    events();
    must(scheduler().move(app, "to"));
    for (int beats = 0; beats < 3; ++beats) must(scheduler().heartbeat({node}));
    ASSERT_EQ(queue("root.b").allocated, gb(12)) << "seed " << seed;
  }
}

TEST_P(Apps, AMoveIsNotHeldToTheClustersLimitOfApplications) {
  start({{"maximum-applications", "1"}, {"global-queue-max-application", "5"}});
  const AppId app = submit("a");
  EXPECT_TRUE(refused(scheduler().submit({"ann", "b"}), ErrorCode::limit, "the cluster"));
  must(scheduler().move(app, "b"));
  EXPECT_EQ(report(app).queue, "root.b");
}

TEST_P(Apps, AMoveNeedsAccessToEveryLabelThatWasAskedFor) {
  start({{"root.a.accessible-node-labels", " "}});
  must(scheduler().add_label("x"));
  const AppId app = submit("b");
  must(scheduler().ask({.app = app, .size = gb(1), .label = "x"}));
  EXPECT_TRUE(refused(scheduler().move(app, "a"), ErrorCode::denied, "root.a cannot access label x"));
  EXPECT_EQ(report(app).queue, "root.b");
}

TEST_P(Apps, MappingRulesAndAccessListsSeeTheUsersGroups) {
  start({{"yarn.acl.enable", "true"},
         {"root.acl_submit_applications", " "},
         {"root.acl_administer_queue", " "},
         {"root.b.acl_submit_applications", " staff"},
         {"queue-mappings", "g:staff:b"}});
  EXPECT_EQ(report(must(scheduler().submit({.user = "ann", .groups = {"staff"}}))).queue, "root.b");
  EXPECT_TRUE(refused(scheduler().submit({"bob", "b"}), ErrorCode::denied, "bob"));
}

TEST_P(Apps, AHigherPriorityGoesFirstAndIsCappedByTheCluster) {
  start({{"yarn.cluster.max-application-priority", "5"}});
  const NodeId node = add_node("n", 1);
  add_node("spare", 15);
  const AppId older = submit("a");
  const AppId newer = submit("a");
  ask(older, 2);
  ask(newer, 2);
  const Events first = beat(node);
  EXPECT_EQ(first.only(EventKind::granted).app, older);
  scheduler().complete(first.grants());
  must(scheduler().set_priority(newer, 9));
  EXPECT_EQ(beat(node).only(EventKind::granted).app, newer);
  EXPECT_EQ(report(newer).priority, 5);
}

TEST_P(Apps, AParallelLimitHoldsOneBackUntilAnotherFinishesOrMovesAway) {
  start({{"root.a.max-parallel-apps", "1"}});
  add_node("n", 16);
  const std::vector apps{submit("a"), submit("a"), submit("a")};
  EXPECT_EQ(events().only(EventKind::app_activated).app, apps[0]);
  must(scheduler().finish(apps[0]));
  EXPECT_EQ(events().only(EventKind::app_activated).app, apps[1]);
  EXPECT_FALSE(report(apps[2]).active);
  must(scheduler().move(apps[1], "b"));
  EXPECT_TRUE(report(apps[2]).active);
}

TEST_P(Apps, AUserAtItsLimitIsServedAgainAfterARelease) {
  start({{"user-limit-factor", "1"}});
  const NodeId node = add_node("n", 8);
  ask(submit("a"), 9);
  // As in YARN, the limit of 2 GB is passed by one container.
  const Refs held = beat(node).grants();
  ASSERT_EQ(held.size(), 3U);
  // Enough for the leaf to stop taking offers.
  must(scheduler().heartbeat(std::vector(300, Heartbeat{node})));
  EXPECT_EQ(events().story(), "offered*300");
  scheduler().complete(Refs{held[0]});
  EXPECT_EQ(beat(node).story(), "granted offered");
}

TEST_P(Apps, QueuesShareAFullClusterByTheirGuarantees) {
  start();
  const NodeId node = add_node("n", 16);
  ask(submit("a"), 99);
  ask(submit("b"), 99);
  EXPECT_EQ(beat(node).story(), "granted*16 offered");
  EXPECT_EQ(queue("root.a").allocated, gb(4));
}

}  // namespace
}  // namespace allot::api_test
