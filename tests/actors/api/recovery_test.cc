#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

class Recovery : public Host {
 protected:
  static constexpr Options kRestarted{.epoch = 2, .recovering = true};
  static constexpr AppId kOldApp{1};

  // One application in root.a with one container on one node, with recovery still going on.
  ContainerRef recover_one(const Keys& keys = {}, const Resources& size = gb(2)) {
    start(keys, kRestarted);
    const ContainerRef ref{add_node("n", 8), {1}};
    must(scheduler().recover_app(kOldApp, {"ann", "a"}));
    recover({ref.container, kOldApp, ref.node, size});
    return ref;
  }

  void recover(const RecoveredContainer& container) { must(scheduler().recover_containers({&container, 1})); }
};
ALLOT_WITH_WORKERS(Recovery);

TEST_P(Recovery, EveryMetricComesBackWhateverTheOrder) {
  const Keys keys{{"root.a.max-parallel-apps", "1"}};
  const std::vector<AppSpec> specs{{.user = "ann", .queue = "a", .master = gb(1), .tag = 1},
                                   {.user = "bob", .queue = "b", .name = "unmanaged"},
                                   {.user = "cy", .queue = "a", .master = gb(1)}};
  start(keys, {.epoch = 1});
  const NodeId old_node = add_node("n", 16);
  const std::vector<Result<AppId>> ids = scheduler().submit(specs);
  ask(*ids[1], 2, 3);
  std::vector<RecoveredContainer> containers;
  for (const Event& grant : beat(old_node).of(EventKind::granted))
    containers.push_back({grant.container, grant.app, {}, *grant.size, grant.ask(), grant.master});
  ASSERT_EQ(containers.size(), 3U);
  const std::string before = books();

  // Each of the six reports takes each place, forwards and backwards.
  for (std::size_t order = 0; order < 12; ++order) {
    start(keys, kRestarted);
    const NodeId node = add_node("n", 16);
    for (RecoveredContainer& container : containers) container.node = node;
    for (std::size_t step = 0; step < 6; ++step) {
      const std::size_t at = (order + (order < 6 ? step : 5 - step)) % 6;
      must(at < 3 ? scheduler().recover_app(*ids[at], specs[at])
                  : scheduler().recover_containers({&containers[at - 3], 1}));
    }
    must(scheduler().finish_recovery());
    ASSERT_EQ(books(), before) << "order " << order;
  }
}

TEST_P(Recovery, NothingIsGrantedUntilItIsFinished) {
  const ContainerRef old = recover_one();
  ask(kOldApp, 9);
  EXPECT_EQ(beat(old.node).story(), "offered");
  must(scheduler().finish_recovery());
  EXPECT_EQ(beat(old.node).story(), "granted*6 offered");
  scheduler().complete(Refs{old});
  EXPECT_EQ(events().only(EventKind::ended).app, kOldApp);
}

TEST_P(Recovery, ApplicationsKeepTheirOriginalOrderAheadOfNewOnes) {
  start({}, kRestarted);
  const NodeId node = add_node("n", 16);
  const AppId fresh = submit_with_master("b");
  for (const AppId id : {AppId{9}, AppId{4}})
    must(scheduler().recover_app(id, {.user = "ann", .queue = "b", .master = gb(1)}));
  must(scheduler().finish_recovery());
  std::vector<AppId> served;
  for (const Event& grant : beat(node).of(EventKind::granted)) served.push_back(grant.app);
  EXPECT_EQ(served, (std::vector<AppId>{{4}, {9}, fresh}));
}

TEST_P(Recovery, CompletedAndRepeatedContainersAreIgnored) {
  const ContainerRef old = recover_one();
  recover({old.container, kOldApp, old.node, gb(2)});
  recover({.id = {2}, .app = kOldApp, .node = old.node, .size = gb(1), .completed = true});
  recover({{3}, kOldApp, old.node, gb(1)});
  scheduler().complete(Refs{{old.node, {3}}});
  must(scheduler().finish_recovery());
  EXPECT_EQ(queue("root").allocated, gb(2));
  EXPECT_EQ(report(old.node).containers, 1);
}

TEST_P(Recovery, AContainerOfAnUnknownApplicationIsAnOrphan) {
  const ContainerRef old = recover_one();
  recover({{2}, {77}, old.node, gb(1)});
  must(scheduler().finish_recovery());
  EXPECT_EQ(events().only(EventKind::orphan).container, ContainerId{2});
  EXPECT_EQ(report(old.node).allocated, gb(2));
}

TEST_P(Recovery, AStopThatComesDuringItIsNotLost) {
  const ContainerRef old = recover_one();
  scheduler().stop(Refs{old});
  must(scheduler().finish_recovery());
  EXPECT_EQ(events().only(EventKind::stop_requested).container, old.container);
}

TEST_P(Recovery, AResourceThatTheCalculatorIgnoresDoesNotStayOnTheBooks) {
  Resources size = gb(1);
  size[2] = 1;
  const ContainerRef old = recover_one({{"yarn.resource-types", "gpu"}}, size);
  must(scheduler().finish_recovery());
  scheduler().complete(Refs{old});
  EXPECT_EQ(queue("root").allocated, Resources());
}

TEST_P(Recovery, AMasterCountsInThePartitionOfItsNode) {
  start({}, kRestarted);
  must(scheduler().add_label("x"));
  const NodeId relabelled = add_node("n", 8, "x");
  must(scheduler().recover_app(kOldApp, {.user = "ann", .queue = "a", .master = gb(1)}));
  recover({{1}, kOldApp, relabelled, gb(1), kMasterAsk, true});
  must(scheduler().finish_recovery());
  EXPECT_EQ(queue("root.a").partitions.at(1).am_used, gb(1));
}

TEST_P(Recovery, ABadReportIsRefusedWhole) {
  const ContainerRef old = recover_one();
  const auto with_a_good_one = [&](const RecoveredContainer& bad) {
    return scheduler().recover_containers(
        std::vector<RecoveredContainer>{{{2}, kOldApp, old.node, gb(1)}, bad});
  };
  const ContainerId too_new{std::uint64_t{2} << ContainerId::kEpochShift};
  EXPECT_TRUE(refused(with_a_good_one({too_new, kOldApp, old.node, gb(1)}), ErrorCode::invalid, "epoch"));
  EXPECT_TRUE(refused(with_a_good_one({{3}, kOldApp, {5}, gb(1)}), ErrorCode::not_found, "no node"));
  EXPECT_TRUE(refused(with_a_good_one({{3}, kOldApp, old.node, gb(-1)}), ErrorCode::invalid, "negative"));
  EXPECT_TRUE(refused(scheduler().recover_app(kOldApp, {"ann", "b"}), ErrorCode::duplicate, "already"));
  must(scheduler().finish_recovery());
  EXPECT_EQ(queue("root").allocated, gb(2));
  EXPECT_TRUE(refused(scheduler().finish_recovery(), ErrorCode::invalid, "not recovering"));
  EXPECT_TRUE(refused(scheduler().recover_app({2}, {"ann", "a"}), ErrorCode::invalid, "not recovering"));
}

}  // namespace
}  // namespace allot::api_test
