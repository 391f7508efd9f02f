#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Streams = Host;
ALLOT_WITH_WORKERS(Streams);

TEST_P(Streams, AContainersEventsFollowItsNodeAndAnApplicationsOwnDoNot) {
  start({}, {.streams = 3});
  const NodeId node = must(scheduler().add_node({.name = "n", .resources = gb(8), .stream = 1}));
  ask(must(scheduler().submit({.user = "ann", .queue = "a", .stream = 2})), 2);
  EXPECT_EQ(beat(node).story(), "");
  EXPECT_EQ(events(1).story(), "granted*2 offered");
  EXPECT_EQ(events(2).story(), "app_activated");
  EXPECT_EQ(events(3).story(), "");
}

TEST_P(Streams, WithNoThreadsOnlyADrainThatWaitsDoesTheWork) {
  start();
  must(scheduler().heartbeat({add_node("n", 8)}));
  Events seen{{Event{.kind = EventKind::orphan}}};
  EXPECT_EQ(scheduler().drain(seen.all), 0U);
  EXPECT_EQ(scheduler().drain(seen.all, 0, 1h), 1U);
  EXPECT_EQ(seen.story(), "orphan offered");
  EXPECT_EQ(scheduler().drain(seen.all, 0, 1ms), 0U);
}

TEST_P(Streams, ALentThreadRunsTheWorkerOfANode) {
  start();
  add_node("first", 8);
  const NodeId node = add_node("second", 8);
  events();
  EXPECT_FALSE(scheduler().work());
  must(scheduler().heartbeat({node}));
  EXPECT_FALSE(scheduler().work(scheduler().worker_of(node) + 1));
  EXPECT_TRUE(scheduler().work(scheduler().worker_of(node)));
  std::vector<Event> seen;
  EXPECT_EQ(scheduler().drain(seen), 1U);
}

TEST_P(Streams, AFullOneRefusesItsHeartbeatsButNeverARelease) {
  start({}, {.streams = 2, .backlog = 8});
  const NodeId node = add_node("n", 8);
  const NodeId elsewhere = must(scheduler().add_node({.name = "m", .resources = gb(8), .stream = 1}));
  events();
  const Refs held = run(submit("a"), node, 1);
  for (int beats = 0; beats < 8; ++beats) must(scheduler().heartbeat({node}));
  EXPECT_TRUE(refused(scheduler().heartbeat({node}), ErrorCode::busy, "stream 0"));
  scheduler().settle();
  EXPECT_TRUE(refused(scheduler().heartbeat({node}), ErrorCode::busy, "stream 0"));
  EXPECT_TRUE(scheduler().heartbeat({elsewhere}).ok());
  scheduler().complete(held);
  EXPECT_EQ(events().story(), "offered*8 ended(completed)");
  EXPECT_EQ(beat(node).story(), "offered");
}

TEST_P(Streams, OneThatIsNeverDrainedStopsSubmitsInsteadOfGrowing) {
  start({}, {.backlog = 8});
  add_node("n", 8);
  for (int round = 0; round < 8; ++round) {
    scheduler().settle();
    must(scheduler().finish(submit("a")));
  }
  scheduler().settle();
  EXPECT_TRUE(refused(scheduler().submit({"ann", "a"}), ErrorCode::busy, "stream 0"));
  EXPECT_EQ(events().story(), "app_activated*8");
  EXPECT_TRUE(scheduler().submit({"ann", "a"}).ok());
}

TEST_P(Streams, ASeededRunRepeatsExactly) {
  const auto play = [&] {
    start({}, {.seed = 42});
    std::vector<Heartbeat> beats;
    for (const char* name : {"n0", "n1", "n2", "n3", "n4", "n5"}) beats.push_back({add_node(name, 4)});
    ask(submit("a"), 20);
    ask(submit("b"), 20);
    events();
    must(scheduler().heartbeat(beats));
    std::vector<std::uint64_t> trace;
    for (const Event& grant : events().of(EventKind::granted))
      trace.insert(trace.end(), {grant.container.value, grant.node.value, grant.app.value});
    return trace;
  };
  const std::vector<std::uint64_t> first = play();
  EXPECT_EQ(first.size(), 3U * 24);
  EXPECT_EQ(play(), first);
}

}  // namespace
}  // namespace allot::api_test
