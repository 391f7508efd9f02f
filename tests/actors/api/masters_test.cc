#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Masters = Host;
ALLOT_WITH_WORKERS(Masters);

TEST_P(Masters, ComeBeforeAnyAsk) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit_with_master("a");
  EXPECT_TRUE(refused(scheduler().ask({app, gb(1)}), ErrorCode::not_ready, "master"));
  const Event grant = beat(node).only(EventKind::granted);
  EXPECT_TRUE(grant.master);
  EXPECT_EQ(grant.ask(), kMasterAsk);
  ask(app, 1);
  EXPECT_FALSE(beat(node).only(EventKind::granted).master);
}

TEST_P(Masters, PastTheLimitWaitUntilAnEarlierOneFinishes) {
  start({{"maximum-am-resource-percent", "0.1"}});
  const NodeId node = add_node("n", 8);
  const AppId first = submit_with_master("a");
  const AppId second = submit_with_master("a");
  EXPECT_EQ(beat(node).only(EventKind::granted).app, first);
  EXPECT_EQ(queue("root.a").waiting_apps, 1);
  must(scheduler().finish(first));
  EXPECT_EQ(events().only(EventKind::app_activated).app, second);
  EXPECT_EQ(beat(node).only(EventKind::granted).app, second);
}

TEST_P(Masters, OneThatIsHandedBackIsAskedForAgain) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit_with_master("a");
  scheduler().hand_back(beat(node).grants());
  events();
  EXPECT_TRUE(refused(scheduler().ask({app, gb(1)}), ErrorCode::not_ready, "master"));
  EXPECT_TRUE(beat(node).only(EventKind::granted).master);
}

TEST_P(Masters, ATaskIsNotTakenForTheMasterThatWasHandedBack) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit_with_master("a");
  const Refs master = beat(node).grants();
  must(scheduler().ask({app, gb(2), 1, {-1, 0}}));
  scheduler().hand_back(master);
  const std::vector<Event> grants = beat(node).of(EventKind::granted);
  EXPECT_EQ(grants.size(), 2U);
  for (const Event& grant : grants) EXPECT_EQ(grant.master, grant.ask() == kMasterAsk);
}

TEST_P(Masters, ANewAttemptStopsEveryContainerAndDropsTheAsks) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit_with_master("a");
  beat(node);
  run(app, node, 2);
  ask(app, 3);
  must(scheduler().restart_app(app, false));
  EXPECT_EQ(events().of(EventKind::stop_requested).size(), 3U);
  EXPECT_TRUE(beat(node).only(EventKind::granted).master);
}

TEST_P(Masters, ANewAttemptMayKeepAllButTheMaster) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit_with_master("a");
  const Refs master = beat(node).grants();
  const Refs tasks = run(app, node, 2);
  must(scheduler().restart_app(app, true));
  EXPECT_EQ(events().only(EventKind::stop_requested).container, master.at(0).container);
  scheduler().complete(master);
  // Its ask belonged to the last attempt.
  scheduler().hand_back(Refs{tasks[0]});
  EXPECT_TRUE(beat(node).only(EventKind::granted).master);
  EXPECT_EQ(report(app).containers, 2);
}

}  // namespace
}  // namespace allot::api_test
