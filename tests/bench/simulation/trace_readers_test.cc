#include "bench/simulation/trace_readers.h"

#include <gmock/gmock.h>

namespace allot::bench {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

const std::string kPodHeader =
    "name,cpu_milli,memory_mib,num_gpu,gpu_milli,gpu_spec,qos,creation_time,deletion_time,scheduled_time\n";

TEST(Swim, MakesATaskOfEachSplitAndAtLeastOne) {
  const auto jobs =
      parse_trace("a\t1\t1\t0\t0\t0\nb\t2\t1\t134217728\t0\t0\nc\t3\t1\t134217729\t0\t0\n", "t");
  EXPECT_THAT(*jobs, ElementsAre(Field(&Job::tasks, 1), Field(&Job::tasks, 1), Field(&Job::tasks, 2)));
  EXPECT_EQ(jobs->back().arrival, 3s);
  EXPECT_EQ(jobs->back().duration, 30s);
  EXPECT_EQ(jobs->back().size, Size(1024, 1));
}

TEST(Swim, SortsByArrival) {
  EXPECT_THAT(*parse_trace("a\t9\t0\t0\t0\t0\nb\t2\t0\t0\t0\t0\n", "t"),
              ElementsAre(Field(&Job::name, "b"), Field(&Job::name, "a")));
}

TEST(Pods, RoundPartsUpAndRunFromWhenTheyWereScheduled) {
  const auto jobs =
      parse_trace(kPodHeader + "p,2100,512,0,460,T4|A10,LS,10,100,40\nq,1000,1,2,1000,,BE,20,100,\n", "t",
                  {.queue_column = "qos"});
  const Job& first = jobs->front();
  EXPECT_EQ(first.size[kCores], 3);
  EXPECT_EQ(first.size[kGpus], 1);
  EXPECT_EQ(first.arrival, 10s);
  EXPECT_EQ(first.duration, 60s);
  EXPECT_EQ(first.queue, "LS");
  EXPECT_THAT(first.gpu_models, ElementsAre("T4", "A10"));
  EXPECT_EQ(jobs->back().size[kGpus], 2);
  EXPECT_EQ(jobs->back().duration, 80s);
}

TEST(Traces, NameTheLineAndTheCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "t: has no rows"},
      {"a,1,1,0,0,0\n", "t:1: this is neither SWIM"},
      {"a\t1\t1\t-5\t0\t0\n", "t:1: the input bytes (column 4) must be"},
      {"a\t1\t1\t0\t0\t0\na\t1\t1\t0\t0\t0\n", "t:2: the name a is already on line 1"},
      {"a\t1\t1\t0\t0\t0\nb\t1\t1\t12", "t:2: the row should have 6 columns, not 4"},
      {"name;cpu_milli;memory_mib\n", "t:1: there is no column name"},
      {"a\t1\t1\t0\t0\t0\nTotal\t1\t1\t0\t0\t0\n", "t:2: this is a row of totals"},
      {kPodHeader, "t: has no rows"},
      {kPodHeader + "p,1,000,1,0,0,,LS,10,20,10\n", "t:2: the row should have 10 columns, not 11"},
      {kPodHeader + "p,1,1,0,0,,LS,10,5,10\n", "t:2: deletion_time is before"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(parse_trace(text, "t").error().message, HasSubstr(message));
}

TEST(Machines, ColumnsMayComeInAnyOrderAndCase) {
  const auto machines = parse_machines("Model,GPU,sn,memory_mib,cpu_milli\nT4,2,n1,4096,7900\n", "n");
  ASSERT_EQ(machines->size(), 1U);
  EXPECT_EQ(machines->front().name, "n1");
  EXPECT_EQ(machines->front().gpu_model, "T4");
  EXPECT_EQ(describe(machines->front().size), "[memory-mb=4096, vcores=7, yarn.io/gpu=2]");
}

}  // namespace
}  // namespace allot::bench
