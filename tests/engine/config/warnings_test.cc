#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

TEST(Warnings, SayWhyEachKeyIsNotActedOn) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"root.a.user-limit-facter", "did you mean user-limit-factor?"},
      {"rack-locality-delay", "did you mean rack-locality-additional-delay?"},
      {"yarn.scheduler.minimum-alocation-mb", "did you mean yarn.scheduler.minimum-allocation-mb?"},
      {"yarn.schedular.capacity.root.a.priority", "did you mean yarn.scheduler.capacity.?"},
      {"b1.capacity", "did you mean yarn.scheduler.capacity.root.b.b1.capacity?"},
      {"root.b.b3.capacity", "root.b.queues does not list 'b3'; did you mean b1?"},
      {"root.b.user-limit-factor", "root.b is a parent"},
      {"root.a.allow-zero-capacity-sum", "root.a is a leaf"},
      {"root.a.node-locality-delay", "set yarn.scheduler.capacity.node-locality-delay"},
      {"maximum-capacity", "it needs a queue's path"},
      {"root.a.disable_preemption", "not supported: preemption"},
      {"yarn.resourcemanager.am.max-attempts", "the host decides"},
      {"yarn.resource-types.disk.units", "does not list 'disk'"},
      {"root.b.leaf-queue-template.capacity", "from this template"},
      {"mapping-rule-json", "no effect"},
      {"root.capacity", "root always has 100"},
      {"rack-locality-full-reset", "neither true nor false"}};
  for (const auto& [key, reason] : cases) {
    EXPECT_THAT(load(two_levels({{key, "1"}}))->warnings,
                ElementsAre(AllOf(HasSubstr(key), HasSubstr(reason))));
  }
}

TEST(Warnings, UnrelatedKeysShareOneLine) {
  EXPECT_THAT(
      load(two_leaves({{"yarn.nodemanager.log-dirs", "logs"}, {"yarn.timeline-service.enabled", "true"}}))
          ->warnings,
      ElementsAre("keys with no bearing on scheduling are ignored: yarn.nodemanager.log-dirs and 1 more"));
}

TEST(Warnings, NameAnUndeclaredTypeInACapacity) {
  EXPECT_THAT(load({{"root.queues", "a"}, {"root.a.capacity", "[memory=1024,gpu=1]"}})->warnings,
              ElementsAre(HasSubstr("gpu is not in yarn.resource-types")));
}

TEST(Warnings, ABadTemplateIsReportedAtLoadAndRefusesTheSubmit) {
  PolicyPtr policy = load(two_leaves({{"root.b.auto-queue-creation-v2.enabled", "true"},
                                      {"root.b.auto-queue-creation-v2.template.priority", "high"}}));
  EXPECT_THAT(policy->warnings, ElementsAre(HasSubstr("template.priority = 'high': not a whole number")));
  EXPECT_THAT(submit(policy, {.queue = "b.new"}), HasSubstr("cannot create root.b.new"));
}

}  // namespace
}  // namespace allot::config_test
