#include "bench/churn/churn.h"

#include <gmock/gmock.h>

#include "bench/churn/workloads.h"

namespace allot::bench {
namespace {

constexpr int kNodes = 200;

Scenario small(WorkloadShape shape) {
  if (shape.fanout.size() > 2) shape.fanout.pop_back();
  shape.nodes = kNodes;
  shape.apps = 200;
  return make_workload(shape);
}

TEST(Churn, EveryWorkloadBalancesOnEveryEngine) {
  for (const WorkloadShape& shape : workload_shapes()) {
    for (const ChurnOptions& options :
         {ChurnOptions{1}, ChurnOptions{3}, ChurnOptions{2, EngineKind::locked}}) {
      SCOPED_TRACE(testing::Message() << shape.name << " on " << options.threads);
      auto churn = Churn::load(small(shape), options);
      const ChurnTally tally = churn->run({.rounds = 5});
      EXPECT_EQ(tally.heartbeats, 5 * kNodes);
      EXPECT_GT(tally.grants, 0);
      const Status verified = churn->verify();
      EXPECT_TRUE(verified.ok()) << verified.error().message;
    }
  }
}

TEST(Churn, ARunCountsOnlyItsOwnGrants) {
  auto churn = Churn::load(small(*workload_shape("stock")));
  churn->run({.rounds = 2});
  const ChurnTally tally = churn->run({.rounds = 3});
  EXPECT_EQ(tally.grants, 3 * kNodes);
  std::int64_t in_leaves = 0;
  for (const auto& [leaf, count] : tally.grants_per_leaf) in_leaves += count;
  EXPECT_EQ(in_leaves, tally.grants);
}

TEST(Churn, VerifyNoticesAContainerThatTheDriverDidNotSee) {
  auto churn = Churn::load(small(*workload_shape("stock")));
  ASSERT_TRUE(churn->scheduler().heartbeat({.node = churn->scheduler().nodes().front().id}).ok());
  EXPECT_THAT(churn->verify().error().message, testing::HasSubstr("the books hold 1 containers"));
}

TEST(Churn, ARefusedStepNamesItsLine) {
  Scenario workload = small(*workload_shape("hot"));
  workload.steps.push_back({999, step::Submit{"late", "ada", "nowhere"}});
  EXPECT_THAT(Churn::load(workload).error().message, testing::HasSubstr("hot:999: "));
}

TEST(ShareDistance, IsThePartOfGrantsThatWentElsewhere) {
  EXPECT_DOUBLE_EQ(share_distance({{"a", 1}, {"b", 3}}, {{"a", 10}, {"b", 30}}), 0);
  EXPECT_DOUBLE_EQ(share_distance({{"a", 1}, {"b", 3}}, {{"a", 2}, {"b", 2}}), 0.25);
  EXPECT_DOUBLE_EQ(share_distance({{"a", 1}}, {{"b", 1}}), 1);
}

}  // namespace
}  // namespace allot::bench
