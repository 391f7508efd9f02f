#include <atomic>
#include <set>
#include <thread>

#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

Scheduler with_threads(unsigned threads) {
  return must(Scheduler::create(config_with(), {.threads = threads, .workers = 3, .streams = 2}));
}

// Heartbeats the node and completes each grant, until `left` says that all have been made.
std::vector<ContainerId> serve_node(Scheduler& scheduler, NodeId node, unsigned stream,
                                    std::atomic<int>& left) {
  std::vector<ContainerId> granted;
  while (left > 0) {
    must(scheduler.heartbeat({node}));
    Events seen;
    while (seen.of(EventKind::offered).empty()) scheduler.drain(seen.all, stream, 1h);
    for (const ContainerRef& ref : seen.grants()) granted.push_back(ref.container);
    left -= static_cast<int>(seen.grants().size());
    scheduler.complete(seen.grants());
  }
  return granted;
}

// The parameter is the number of the scheduler's own threads. With none, the hosts' waits do all the work.
using Threads = testing::TestWithParam<unsigned>;
INSTANTIATE_TEST_SUITE_P(Own, Threads, testing::Values(0U, 2U), testing::PrintToStringParamName());

TEST_P(Threads, TwoHostsGetEachAskGrantedOnceWhileAThirdMovesAndReads) {
  Scheduler scheduler = with_threads(GetParam());
  const NodeId first = must(scheduler.add_node({.name = "first", .resources = gb(8), .stream = 0}));
  const NodeId second = must(scheduler.add_node({.name = "second", .resources = gb(8), .stream = 1}));
  const AppId moving = must(scheduler.submit({"ann", "a"}));
  must(scheduler.ask({moving, gb(1), 200}));
  must(scheduler.ask({must(scheduler.submit({"bob", "b"})), gb(1), 200}));

  std::atomic<int> left = 400;
  std::vector<ContainerId> on_first;
  std::vector<ContainerId> on_second;
  std::thread one([&] { on_first = serve_node(scheduler, first, 0, left); });
  std::thread two([&] { on_second = serve_node(scheduler, second, 1, left); });
  for (int round = 0; round < 20; ++round) {
    EXPECT_TRUE(scheduler.move(moving, round % 2 == 0 ? "b" : "a").ok());
    EXPECT_EQ(scheduler.queues().size(), 3U);
    EXPECT_TRUE(scheduler.audit().ok());
  }
  one.join();
  two.join();

  std::set<ContainerId> distinct(on_first.begin(), on_first.end());
  distinct.insert(on_second.begin(), on_second.end());
  EXPECT_EQ(distinct.size(), 400U);
  must(scheduler.audit());
  EXPECT_EQ(scheduler.queues().at(0).allocated + scheduler.queues().at(0).pending, Resources());
}

TEST_P(Threads, CallsFromDifferentThreadsTakeEffectInTheOrderInWhichTheyWereMade) {
  Scheduler scheduler = with_threads(GetParam());
  const AppId app = must(scheduler.submit({"ann", "a"}));
  for (int count = 1; count <= 20; ++count) {
    std::thread([&] {
      must(scheduler.ask({.app = app, .size = gb(1), .count = count, .change = AskChange::set}));
    }).join();
  }
  EXPECT_EQ(must(scheduler.app(app)).pending, gb(20));
}

TEST_P(Threads, ADrainThatWaitsIsWokenByAnotherThreadsCall) {
  Scheduler scheduler = with_threads(GetParam());
  const NodeId node = must(scheduler.add_node({"n", gb(8)}));
  Events seen;
  std::thread waiter([&] { scheduler.drain(seen.all, 0, std::chrono::microseconds::max()); });
  EXPECT_TRUE(scheduler.heartbeat({node}).ok());
  waiter.join();
  EXPECT_EQ(seen.story(), "offered");
}

TEST_P(Threads, SettlingIsNotStarvedByThreadsThatPoll) {
  Scheduler scheduler = with_threads(GetParam());
  const Refs gone{{must(scheduler.add_node({"n", gb(8)})), {99}}};
  std::atomic<bool> done = false;
  std::thread reader([&] {
    while (!done) scheduler.queues();
  });
  std::thread repeater([&] {
    while (!done) scheduler.complete(gone);
  });
  for (int round = 0; round < 10; ++round) EXPECT_TRUE(scheduler.audit().ok());
  done = true;
  reader.join();
  repeater.join();
}

TEST_P(Threads, ASchedulerCanBeReplacedWithWorkInFlight) {
  Scheduler scheduler = with_threads(GetParam());
  const NodeId node = must(scheduler.add_node({"n", gb(64)}));
  const AppId app = must(scheduler.submit({"ann", "a"}));
  must(scheduler.ask({app, gb(3), 1000}));
  must(scheduler.heartbeat(std::vector(500, Heartbeat{node})));
  must(scheduler.move(app, "b"));
  scheduler = with_threads(GetParam());
  EXPECT_TRUE(scheduler.nodes().empty());
}

}  // namespace
}  // namespace allot::api_test
