// Too much work, work that is cut short, and none at all.

#include <malloc.h>

#include <atomic>
#include <ctime>
#include <thread>

#include "actors/core.h"
#include "stress/host/host.h"
#include "tests/stress/rig.h"

namespace allot::stress {
namespace {

constexpr int kBacklog = 256;
constexpr int kProducers = 4;

// Makes ten backlogs' worth of calls from several threads. Returns how many were accepted.
int flood(const std::function<Status()>& call) {
  std::atomic<int> accepted = 0;  // Read after the threads are joined.
  const auto produce = [&] {
    for (int made = 0; made < 10 * kBacklog / kProducers; ++made) {
      const Status status = call();
      EXPECT_TRUE(status || status.error().code == ErrorCode::busy);
      accepted += status ? 1 : 0;
    }
  };
  std::vector<std::jthread> producers(kProducers);
  for (std::jthread& producer : producers) producer = std::jthread(produce);
  producers.clear();
  return accepted;
}

TEST(Overload, AHostThatStopsReadingIsRefusedAndLosesNothing) {
  Rig rig({.threads = 2, .backlog = kBacklog});
  rig.add_nodes(1, 4);
  rig.start_app("q1", 1);
  rig.settle();
  const auto beat = [&] { return rig.scheduler.heartbeat({rig.nodes[0]}); };
  must(beat());
  rig.settle();
  const ContainerRef running = rig.heard(EventKind::granted).at(0).ref();
  rig.events.clear();

  const int accepted = flood(beat);
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, kBacklog + kProducers);
  rig.scheduler.settle();
  const int topped_up = flood(beat);
  const std::size_t heap = mallinfo2().uordblks;
  for (int wave = 0; wave < 10; ++wave) EXPECT_EQ(flood(beat), 0);
  // Less than two bytes for each refused call. A sanitizer's heap is not seen here.
  EXPECT_LT(mallinfo2().uordblks, heap + 50'000);

  rig.scheduler.complete({&running, 1});
  rig.settle();
  EXPECT_EQ(std::ssize(rig.heard(EventKind::offered)), accepted + topped_up);
  EXPECT_EQ(rig.heard(EventKind::ended).size(), 1U);
  EXPECT_TRUE(beat());
}

TEST(Overload, CallsThatOutrunTheWorkersAreRefusedAndNoneIsLost) {
  Rig rig({.threads = 1, .backlog = kBacklog});
  rig.add_nodes(1, 4);
  const AppId app = rig.start_app("q0", 0);
  rig.settle();
  Worker& worker = core_of(rig.scheduler).worker(0);
  while (!worker.try_claim()) std::this_thread::yield();
  const int accepted = flood([&] { return rig.scheduler.ask({.app = app, .size = Rig::units(1)}); });
  worker.unclaim();
  EXPECT_GE(accepted, kBacklog);
  EXPECT_LT(accepted, kBacklog + kProducers);
  rig.settle();
  EXPECT_EQ(rig.root().pending_containers, accepted);
}

// What would go wrong here is a hang, or something that a sanitizer reports.
TEST(Shutdown, EndsCleanlyWithWorkInFlight) {
  int cut_short = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Plan plan = make_plan(seed);
    plan.options.seed.reset();
    plan.options.threads = static_cast<unsigned>(seed % 3);
    Rig rig(plan.options, plan.configurations.front().config);
    Cluster cluster(plan, rig.scheduler);
    Host host(cluster);
    for (const Phase& phase : plan.phases) {
      for (const Action action : phase) host.perform(action);
    }
    cut_short += core_of(rig.scheduler).hub().pending() > 0 ? 1 : 0;
  }
  EXPECT_GT(cut_short, 0);
}

TEST(Idle, ASchedulerUsesUnderOnePercentOfACore) {
  Rig rig({.threads = 4});
  rig.add_nodes(8, 4);
  rig.start_app("q0", kPlenty);
  for (const NodeId node : rig.nodes) must(rig.scheduler.heartbeat({node}));
  rig.settle();
  // oneTBB's threads spin for a while before they sleep, so the first windows may be busy.
  double share = 1;
  for (int window = 0; window < 40 && share >= 0.01; ++window) {
    const std::clock_t before = std::clock();
    rig.scheduler.drain(rig.events, 0, std::chrono::milliseconds(250));
    share = 4.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  }
  RecordProperty("share_of_a_core", std::to_string(share));
  EXPECT_LT(share, 0.01);
}

}  // namespace
}  // namespace allot::stress
