#include "actors/core.h"

#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

// Each test corrupts one book behind the scheduler's back.
class Audit : public Host {
 protected:
  void SetUp() override {
    start();
    node = add_node("n", 8);
    const AppId id = submit("a");
    run(id, node, 2);
    must(core_of(scheduler()).admit([&](Admission& admission) {
      return admission.visit(id, [this](Worker& worker, App& found) {
        owner = &worker;
        app = &found;
      });
    }));
    must(scheduler().audit());
  }
  void TearDown() override {}

  testing::AssertionResult finds(std::string_view difference) {
    return refused(scheduler().audit(), ErrorCode::invalid, difference);
  }

  NodeId node;
  Worker* owner = nullptr;
  App* app = nullptr;
};
ALLOT_WITH_WORKERS(Audit);

TEST_P(Audit, FindsALeafsUsage) {
  app->leaf->level(0).used[kMemory] += 1;
  EXPECT_TRUE(finds("root.a: usage booked as [memory-mb=2049, vcores=2], recounted as [memory-mb=2048"));
}

TEST_P(Audit, FindsAParentsReservations) {
  owner->shard().tree().root(0).reserved = gb(1);
  EXPECT_TRUE(finds("root: reservations"));
}

TEST_P(Audit, FindsAUsersUsage) {
  app->user->lanes[0].used -= gb(1);
  EXPECT_TRUE(finds("root.a: a user's usage"));
}

TEST_P(Audit, FindsAnApplicationsUsage) {
  app->allocated_memory = 0;
  EXPECT_TRUE(finds("an application's memory booked as 0, recounted as 2048"));
}

TEST_P(Audit, FindsAContainerThatOnlyItsNodeKnows) {
  app->leaf->release<2>(*app, 0);
  EXPECT_TRUE(finds("node n: a container differs"));
}

TEST_P(Audit, FindsAContainerThatNoNodeKnows) {
  NodeFacts facts;
  facts.id = node;
  app->leaf->hold<2>(*app, *app->holdings[0].size, facts);
  owner->shard().tree().publish();
  EXPECT_TRUE(finds("the nodes: containers booked as 2, recounted as 3"));
}

TEST(SharedAudit, FindsAnAccountThatIsOff) {
  Scheduler scheduler = must(Scheduler::create(config_with(), {.threads = 0, .workers = 2}));
  core_of(scheduler).hub().snapshot()->layout->queues[kRoot].accounts.at(0)->adjust(gb(1), 1);
  EXPECT_TRUE(refused(scheduler.audit(), ErrorCode::invalid, "root: the shared account booked as 1024"));
}

}  // namespace
}  // namespace allot::api_test
