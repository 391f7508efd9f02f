#include "bench/simulation/simulation.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "bench/simulation/summary.h"

namespace allot::bench {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Optional;

class Simulate : public testing::Test {
 protected:
  Simulate() {
    set("root.queues", "a,b");
    set("root.a.capacity", "75");
    set("root.b.capacity", "25");
    set("root.a.user-limit-factor", "100");
    set("root.b.user-limit-factor", "100");
    set("maximum-am-resource-percent", "1");
    set("resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
  }

  void set(const std::string& key, const char* value) {
    config_.set("yarn.scheduler.capacity." + key, value);
  }

  Job& add_job(const char* queue, std::int64_t tasks = 1, Millis arrival = 0s) {
    return jobs_.emplace_back(Job{.name = fmt::format("job{}", jobs_.size()),
                                  .queue = queue,
                                  .arrival = arrival,
                                  .tasks = tasks,
                                  .size = {1024, 1},
                                  .duration = 10s});
  }

  SimulationResult run(const SimulationOptions& options = {}, unsigned threads = 1) {
    auto cluster = Cluster::create(config_, machines_, threads);
    SimulationResult result = simulate(*cluster, jobs_, options);
    EXPECT_TRUE(result.balanced.ok()) << result.balanced.error().message;
    summary_ = summarise(*cluster, jobs_, result);
    return result;
  }

  Config config_;
  std::vector<Machine> machines_ = {{"n1", {4096, 4}}, {"n2", {4096, 4}}};
  std::vector<Job> jobs_;
  Summary summary_;
};

TEST_F(Simulate, ANodeTakesOneTaskAHeartbeatByDefault) {
  add_job("a", 10);  // Two start at each of 0, 1, 2 and 3 s, and the last two when the first end.
  EXPECT_THAT(run().jobs[0].finished, Optional(20s));
  const QueueSummary& root = summary_.queues.front();
  EXPECT_DOUBLE_EQ(root.mean_task_wait, 3.2);
  EXPECT_DOUBLE_EQ(root.utilisation[kMemory], 10 * 10 / (8.0 * 20));
  EXPECT_EQ(summary_.queues[1].path, "root.a");
  EXPECT_DOUBLE_EQ(summary_.queues[1].share, 1);
  EXPECT_DOUBLE_EQ(summary_.queues[1].guaranteed_share, 0.75);
}

TEST_F(Simulate, IdleTimeCostsNoHeartbeats) {
  add_job("a");
  add_job("a", 1, 1000h);
  const SimulationResult result = run();
  EXPECT_EQ(result.elapsed, 1000h + 10s);
  EXPECT_EQ(result.heartbeats, 2);
}

TEST_F(Simulate, SkippingHeartbeatsChangesNoJobsTimes) {
  set("root.b.maximum-capacity", "25");
  for (int index = 3; index <= 40; ++index) machines_.push_back({fmt::format("n{}", index), {4096, 4}});
  for (int index = 0; index < 20; ++index) add_job("b", 7 * index + 1, index * 13s);
  const SimulationResult quick = run();
  const SimulationResult slow = run({.every_heartbeat = true});
  EXPECT_LT(quick.heartbeats, slow.heartbeats / 2);
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    EXPECT_EQ(quick.jobs[job].started, slow.jobs[job].started);
    EXPECT_EQ(quick.jobs[job].finished, slow.jobs[job].finished);
  }
}

TEST_F(Simulate, JobsWithoutAQueueGoByGuaranteeToLeavesThatCanRunThem) {
  set("root.queues", "a,b,empty");
  set("root.empty.capacity", "0");
  for (int index = 0; index < 40; ++index) add_job("");
  run({}, 2);
  EXPECT_EQ(summary_.queues[1].jobs_finished, 30);
  EXPECT_EQ(summary_.queues[2].jobs_finished, 10);
}

TEST_F(Simulate, AJobThatOneLeafDeniesTriesAnother) {
  set("root.acl_submit_applications", " ");
  set("root.acl_administer_queue", " ");
  set("root.b.acl_submit_applications", "*");
  config_.set("yarn.acl.enable", "true");
  add_job("");
  EXPECT_EQ(run().jobs[0].queue, "root.b");
}

TEST_F(Simulate, ASubmitAtTheApplicationLimitIsRetried) {
  set("root.a.maximum-applications", "1");
  for (int index = 0; index < 3; ++index) add_job("a");
  EXPECT_THAT(run().jobs[2].started, Optional(20s));
  EXPECT_GT(summary_.retries, 0);
}

TEST_F(Simulate, AJobThatCanNeverRunIsRefusedWithTheReason) {
  set("root.queues", "a,b,held");
  set("root.b.maximum-capacity", "25");
  set("root.held.capacity", "0");
  set("root.held.maximum-applications", "10");
  set("root.held.max-parallel-apps", "0");
  add_job("a").size[kGpus] = 1;
  add_job("nowhere");
  add_job("b").size[kMemory] = 4096;
  add_job("held");
  add_job("a");
  const SimulationResult result = run();
  EXPECT_THAT(result.jobs[0].refusal, Optional(HasSubstr("no node can hold")));
  EXPECT_THAT(result.jobs[1].refusal, Optional(HasSubstr("nowhere")));
  EXPECT_THAT(result.jobs[2].refusal, Optional(HasSubstr("maximum capacity")));
  EXPECT_THAT(result.jobs[3].refusal, Optional(HasSubstr("even on an idle cluster")));
  EXPECT_THAT(result.jobs[4].finished, Optional(10s));
}

TEST_F(Simulate, AJobEndsWithItsQueuesLifetime) {
  set("root.a.maximum-application-lifetime", "5");
  add_job("a").duration = 1h;
  const SimulationResult result = run();
  EXPECT_THAT(result.jobs[0].refusal, Optional(HasSubstr("lifetime")));
  EXPECT_LE(result.elapsed, 6s);
}

TEST_F(Simulate, PodsWaitForTheirGpuModel) {
  set("root.a.capacity", "100");
  set("root.b.capacity", "0");
  machines_[0].gpu_model = "T4";
  machines_[1].gpu_model = "V100";
  machines_[0].size[kGpus] = machines_[1].size[kGpus] = 1;
  Job& job = add_job("a", 2);
  job.size[kGpus] = 1;
  job.gpu_models = {"V100"};
  EXPECT_THAT(run().jobs[0].finished, Optional(20s));
}

}  // namespace
}  // namespace allot::bench
