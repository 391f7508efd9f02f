// A stalled worker holds up only its own, and a sleeping one is always woken.

#include <atomic>
#include <thread>

#include "actors/core.h"
#include "stress/run/step_hook.h"
#include "tests/stress/churn.h"

namespace allot::stress {
namespace {

// Only a failure waits this long.
constexpr std::chrono::seconds kForever{20};

// Two workers, each with one busy leaf and 16 nodes.
class Progress : public testing::Test {
 protected:
  void SetUp() override {
    rig_.add_nodes(32, 8);
    rig_.start_app("q0", kPlenty);
    rig_.start_app("q1", kPlenty);
    rig_.settle();
    churn_.emplace(rig_);
  }

  void beat_nodes_of(unsigned worker) {
    churn_->beat_if([&](NodeId node) { return rig_.scheduler.worker_of(node) == worker; });
  }

  // Ten times what the whole cluster holds, so the nodes must go on turning over.
  void expect_worker_1_to_go_on() {
    constexpr int kWanted = 2560;
    const auto deadline = std::chrono::steady_clock::now() + kForever;
    int grants = 0;
    while (grants < kWanted && std::chrono::steady_clock::now() < deadline) {
      beat_nodes_of(1);
      rig_.scheduler.work(1);
      grants += churn_->read();
    }
    EXPECT_GE(grants, kWanted);
  }

  void expect_nothing_lost() {
    must(rig_.scheduler.audit());
    churn_->read();
    EXPECT_EQ(churn_->in_flight(), 0);
  }

  Rig rig_{{.threads = 0, .workers = 2}};
  std::optional<Churn> churn_;
};

TEST_F(Progress, OthersGoOnWhileAWorkerIsFrozenBetweenTurns) {
  Worker& frozen = core_of(rig_.scheduler).worker(0);
  ASSERT_TRUE(frozen.try_claim());
  beat_nodes_of(0);
  expect_worker_1_to_go_on();
  frozen.unclaim();
  expect_nothing_lost();
}

class ProgressInATurn : public Progress, public testing::WithParamInterface<Step> {};

// The frozen worker's thread does the others' work before it takes its next step.
TEST_P(ProgressInATurn, OthersGoOnWhileAWorkerIsFrozenAtThisStep) {
  if (!kStepHooks) GTEST_SKIP() << "needs ALLOT_STEP_HOOKS";
  beat_nodes_of(0);
  bool froze = false;
  const StepHook hook([&](Step step) {
    if (step == GetParam() && !std::exchange(froze, true)) expect_worker_1_to_go_on();
  });
  rig_.scheduler.work(0);
  EXPECT_TRUE(froze);
  expect_nothing_lost();
}

INSTANTIATE_TEST_SUITE_P(EveryStep, ProgressInATurn,
                         testing::Values(Step::signal_cleared, Step::letters_dequeued, Step::lane_read,
                                         Step::lane_claimed, Step::letters_handled, Step::notice_written,
                                         Step::lane_adjusted, Step::board_published, Step::pool_top_read,
                                         Step::ticket_taken, Step::letter_queued, Step::parcels_posted,
                                         Step::events_posted),
                         [](const auto& step) { return std::to_string(static_cast<int>(step.param)); });

TEST(WakeUp, AHeartbeatThatComesAsTheThreadGoesIdleIsAnswered) {
  if (!kStepHooks) GTEST_SKIP() << "needs ALLOT_STEP_HOOKS";
  std::atomic<Rig*> armed = nullptr;  // Sequentially consistent: hands the rig to the scheduler's thread.
  const StepHook hook([&](Step step) {
    Rig* rig = step == Step::runner_idle ? armed.exchange(nullptr) : nullptr;
    if (rig != nullptr) must(rig->scheduler.heartbeat({rig->nodes[0]}));
  });
  Rig rig({.threads = 1});
  rig.add_nodes(1, 4);
  armed = &rig;
  while (armed != nullptr) {
    must(rig.scheduler.drain_node(rig.nodes[0], false));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  // With a thread of the scheduler's own, a drain waits without helping.
  rig.scheduler.drain(rig.events, 0, kForever);
  EXPECT_EQ(rig.heard(EventKind::offered).size(), 1U);
}

}  // namespace
}  // namespace allot::stress
