// Races that have been reported against other schedulers, each under many orders of the workers' turns.

#include <set>
#include <thread>

#include "tests/stress/rig.h"

namespace allot::stress {
namespace {

// Plays `race` under each order, and returns the outcomes that it had.
template <class Race>
auto outcomes_of(Race race) {
  std::set<decltype(race(std::declval<Rig&>(), std::function<void()>()))> outcomes;
  for (std::uint64_t seed = 0; seed < 96; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Rig rig({.threads = 0, .workers = 2 + static_cast<unsigned>(seed % 2), .seed = seed});
    outcomes.insert(race(rig, [&] {
      for (std::uint64_t turns = seed / 2 % 4; turns > 0; --turns) rig.scheduler.work();
    }));
  }
  return outcomes;
}

using Pause = const std::function<void()>&;

void beat(Rig& rig, std::size_t node, const std::vector<ContainerId>& completed = {}) {
  must(rig.scheduler.heartbeat({rig.nodes[node], completed}));
}

struct Reserved {
  AppId app;
  ContainerId obstacle;
};

// Leaves the first of three nodes reserved for one container. The two leaves are on different workers.
Reserved reserve_first_node(Rig& rig) {
  rig.add_nodes(3, 4);
  rig.start_app("q0", 1, 2);
  rig.settle();
  beat(rig, 0);
  rig.settle();
  const Reserved reserved{rig.start_app("q1", 1, 3), rig.heard(EventKind::granted).at(0).container};
  rig.settle();
  beat(rig, 0);
  rig.settle();
  EXPECT_EQ(rig.heard(EventKind::reserved).size(), 1U);
  rig.events.clear();
  return reserved;
}

TEST(Races, AReleaseAndItsApplicationsEnd) {
  const auto reasons = outcomes_of([](Rig& rig, Pause pause) {
    rig.add_nodes(1, 4);
    const AppId app = rig.start_app("q1", 1);
    rig.settle();
    beat(rig, 0);
    rig.settle();
    must(rig.scheduler.finish(app));
    pause();
    beat(rig, 0, {rig.heard(EventKind::granted).at(0).container});
    rig.settle();
    EXPECT_EQ(rig.heard(EventKind::ended).size(), 1U);
    EXPECT_EQ(rig.root().used(), Resources{});
    return rig.heard(EventKind::ended).at(0).reason;
  });
  EXPECT_EQ(reasons, (std::set{EndReason::completed, EndReason::app_finished}));
}

TEST(Races, ANodesRemovalAndACommit) {
  const auto grants = outcomes_of([](Rig& rig, Pause pause) {
    rig.add_nodes(2, 4);
    rig.start_app("q1", 3);
    rig.settle();
    beat(rig, 0);
    pause();
    must(rig.scheduler.remove_node(rig.nodes[0]));
    rig.settle();
    EXPECT_EQ(std::ranges::count(rig.events, EndReason::node_lost, &Event::reason), 3);
    EXPECT_EQ(rig.root().used(), Resources{});
    return rig.heard(EventKind::granted).size();
  });
  EXPECT_EQ(grants, (std::set<std::size_t>{3}));
}

TEST(Races, ACancelAndTheFulfilmentOfItsReservation) {
  const auto grants = outcomes_of([](Rig& rig, Pause pause) {
    const Reserved reserved = reserve_first_node(rig);
    beat(rig, 0, {reserved.obstacle});
    pause();
    must(rig.scheduler.ask({.app = reserved.app, .change = AskChange::cancel}));
    rig.settle();
    const auto granted = std::ssize(rig.heard(EventKind::granted));
    EXPECT_EQ(rig.heard(EventKind::unreserved).size(), 1U);
    EXPECT_EQ(rig.root().used(), Rig::units(3 * granted));
    EXPECT_EQ(rig.root().pending, Resources{});
    return granted;
  });
  EXPECT_EQ(grants, (std::set<std::ptrdiff_t>{0, 1}));
}

TEST(Races, AReservationTradedWhileItsNodeFulfilsIt) {
  const auto winners = outcomes_of([](Rig& rig, Pause pause) {
    const Reserved reserved = reserve_first_node(rig);
    beat(rig, 0, {reserved.obstacle});
    pause();
    beat(rig, 1);
    rig.settle();
    EXPECT_EQ(rig.heard(EventKind::granted).size(), 1U);
    EXPECT_EQ(rig.heard(EventKind::unreserved).size(), 1U);
    EXPECT_EQ(rig.root().used(), Rig::units(3));
    return rig.heard(EventKind::granted).at(0).node_tag;
  });
  EXPECT_EQ(winners, (std::set<std::uint64_t>{0, 1}));
}

TEST(Races, TheSameHeartbeatTwice) {
  const auto answers = outcomes_of([](Rig& rig, Pause pause) {
    const Reserved reserved = reserve_first_node(rig);
    beat(rig, 0, {reserved.obstacle});
    pause();
    beat(rig, 0, {reserved.obstacle});
    rig.settle();
    EXPECT_EQ(rig.heard(EventKind::ended).size(), 1U);
    EXPECT_EQ(rig.heard(EventKind::granted).size(), 1U);
    EXPECT_EQ(rig.root().used(), Rig::units(3));
    return rig.heard(EventKind::offered).size();
  });
  EXPECT_EQ(answers, (std::set<std::size_t>{2}));
}

TEST(Races, AnOfferAndTheDeathOfItsAttempt) {
  const auto grants = outcomes_of([](Rig& rig, Pause pause) {
    rig.add_nodes(1, 4);
    const AppId app = rig.start_app("q1", 2);
    rig.settle();
    beat(rig, 0);
    pause();
    must(rig.scheduler.restart_app(app, false));
    rig.settle();
    EXPECT_EQ(rig.heard(EventKind::stop_requested).size(), rig.heard(EventKind::granted).size());
    EXPECT_EQ(rig.root().pending, Resources{});
    return rig.heard(EventKind::granted).size();
  });
  EXPECT_EQ(grants, (std::set<std::size_t>{0, 2}));
}

TEST(Races, ReloadsAndTheCreationOfQueues) {
  constexpr int kQueues = 40;
  Config config = flat_queues({50, 50});
  config.set("yarn.scheduler.capacity.root.q1.auto-queue-creation-v2.enabled", "true");
  Rig rig({.threads = 2}, config);
  rig.add_nodes(1, 4 * kQueues);
  {
    const std::jthread reloader([&] {
      for (int reload = 0; reload < kQueues; ++reload) {
        config.set("yarn.scheduler.capacity.root.q1.maximum-capacity", std::to_string(60 + reload));
        EXPECT_TRUE(rig.scheduler.reload(config));
      }
    });
    for (int queue = 0; queue < kQueues; ++queue) {
      rig.start_app(fmt::format("root.q1.made{}", queue), 1);
      beat(rig, 0);
    }
  }
  rig.settle();
  beat(rig, 0);
  rig.settle();
  const auto serves_one = [](const QueueReport& queue) { return queue.leaf && queue.containers == 1; };
  EXPECT_EQ(std::ranges::count_if(rig.scheduler.queues(), serves_one), kQueues);
}

}  // namespace
}  // namespace allot::stress
