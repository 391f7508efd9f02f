#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Expiry = Host;
ALLOT_WITH_WORKERS(Expiry);

constexpr std::pair kNodeExpiry{"yarn.nm.liveness-monitor.expiry-interval-ms", "1000"};

TEST_P(Expiry, NothingExpiresUnlessItsKeyIsSet) {
  start();
  const NodeId node = add_node("n", 8);
  submit_with_master("a");
  beat(node);
  EXPECT_EQ(advance(1000h).story(), "");
}

TEST_P(Expiry, ASilentNodeIsRemovedWithItsContainers) {
  start({kNodeExpiry});
  const NodeId silent = add_node("silent", 8);
  const NodeId alive = add_node("alive", 8);
  run(submit("a"), silent, 2);
  EXPECT_EQ(advance(999ms).story(), "");
  beat(alive);
  EXPECT_EQ(advance(1000ms).story(), "node_expired ended(node_lost)*2");
  EXPECT_EQ(beat(silent).story(), "unknown_node");
  EXPECT_EQ(advance(1999ms).only(EventKind::node_expired).node, alive);
}

TEST_P(Expiry, ACallIsDatedByWhenItWasMadeNotByWhenAWorkerGotToIt) {
  start({kNodeExpiry});
  add_node("n", 8);
  scheduler().advance(1000ms);
  EXPECT_EQ(events().story(), "node_expired");
}

TEST_P(Expiry, AMasterMustCallOnceItHasBeenGranted) {
  start({{"yarn.am.liveness-monitor.expiry-interval-ms", "1000"}});
  const NodeId node = add_node("n", 8);
  const AppId app = submit_with_master("a");
  EXPECT_EQ(advance(5000ms).story(), "");
  beat(node);
  EXPECT_EQ(advance(5999ms).story(), "");
  ask(app, 0);
  EXPECT_EQ(advance(6998ms).story(), "");
  const Events expired = advance(6999ms);
  EXPECT_EQ(expired.only(EventKind::app_expired).app, app);
  EXPECT_EQ(expired.only(EventKind::stop_requested).reason, EndReason::app_finished);
  EXPECT_TRUE(scheduler().apps().empty());
}

TEST_P(Expiry, ALifetimeCountsFromTheSubmitAndIsCappedByTheQueue) {
  start({{"root.a.maximum-application-lifetime", "10"}});
  advance(1s);
  const AppId brief = must(scheduler().submit({.user = "ann", .queue = "a", .lifetime = 2s, .tag = 5}));
  const AppId capped = must(scheduler().submit({.user = "ann", .queue = "a", .lifetime = 99s}));
  must(scheduler().finish(must(scheduler().submit({.user = "ann", .queue = "a", .lifetime = 1s}))));
  EXPECT_EQ(advance(2999ms).story(), "");
  EXPECT_EQ(advance(3s).only(EventKind::app_expired).app_tag, 5U);
  EXPECT_TRUE(refused(scheduler().finish(brief), ErrorCode::not_found, "no application"));
  EXPECT_EQ(advance(11s).only(EventKind::app_expired).app, capped);
}

TEST_P(Expiry, AGrantThatIsNotLaunchedInTimeIsStopped) {
  start({{"yarn.resourcemanager.rm.container-allocation.expiry-interval-ms", "1000"}});
  const NodeId node = add_node("n", 8);
  const Refs held = run(submit("a"), node, 2);
  const std::vector launched{held[0].container};
  beat({.node = node, .launched = launched});
  EXPECT_EQ(advance(999ms).story(), "");
  EXPECT_EQ(advance(1000ms).only(EventKind::stop_requested).container, held[1].container);
  EXPECT_EQ(advance(9000ms).story(), "");
  scheduler().complete(Refs{held[1]});
  EXPECT_EQ(events().story(), "ended(unclaimed)");
}

TEST_P(Expiry, ACreatedQueueGoesOnceItHasBeenIdle) {
  start({{"root.b.auto-queue-creation-v2.enabled", "true"},
         {"auto-queue-creation-v2.queue-expiration-time", "10"}});
  const NodeId node = add_node("n", 8);
  submit("root.b.busy");
  must(scheduler().finish(submit("root.b.idle")));
  advance(2s);
  advance(9s);
  EXPECT_EQ(queue_paths(), "root root.a root.b root.b.busy root.b.idle");
  advance(12s);
  EXPECT_EQ(queue_paths(), "root root.a root.b root.b.busy");
  run(submit("root.b.next"), node, 2);
  EXPECT_EQ(queue("root.b.next").allocated, gb(2));
}

TEST_P(Expiry, AManagedParentPassesCapacityOnAtItsConfiguredInterval) {
  Keys keys = kManagedB;
  keys.emplace_back("yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval", "100");
  start(keys);
  add_node("n", 8);
  const std::vector apps{submit("", "ann"), submit("", "bob"), submit("", "cy")};
  must(scheduler().finish(apps[0]));
  advance(100ms);
  EXPECT_EQ(queue("root.b.cy").partitions[0].guaranteed[kMemory], 3 * kGb);
}

TEST_P(Expiry, TheClockNeverGoesBack) {
  start();
  ask(submit("a"), 1);
  advance(5s);
  advance(2s);
  EXPECT_EQ(queue("root").oldest_wait, 5s);
}

}  // namespace
}  // namespace allot::api_test
