#include "stress/run/shrink.h"

#include <gtest/gtest.h>

namespace allot::stress {
namespace {

TEST(Shrink, KeepsOnlyWhatTheFailureNeeds) {
  Plan plan = make_plan(1);
  plan.options.workers = 6;
  const auto verbs_of = [](const Plan& of) {
    std::vector<Verb> verbs;
    for (const Phase& phase : of.phases) {
      for (const Action action : phase) verbs.push_back(action.verb);
    }
    return verbs;
  };
  const Plan small = shrink(plan, [&](const Plan& trial) {
    const std::vector<Verb> verbs = verbs_of(trial);
    const auto ask = std::ranges::find(verbs, Verb::ask);
    return trial.options.workers >= 2 && std::find(ask, verbs.end(), Verb::heartbeat) != verbs.end();
  });
  EXPECT_EQ(verbs_of(small), (std::vector{Verb::ask, Verb::heartbeat}));
  EXPECT_EQ(small.options.workers, 2U);
}

}  // namespace
}  // namespace allot::stress
