#include <cstdlib>

#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

std::string expanded(std::string_view text, Config config = {}) {
  const auto value = config.set("key", text).get("key");
  return value ? value->value_or("unset") : value.error().message;
}

TEST(Variables, ExpandInnermostFirst) {
  EXPECT_EQ(expanded("${size.${tier}}%", {{"tier", "gold"}, {"size.gold", "${n}0"}, {"n", "4"}}), "40%");
}

TEST(Variables, StopAtOneThatHasNoValue) {
  EXPECT_EQ(expanded("${a} ${gone} ${a}", {{"a", "1"}}), "1 ${gone} ${a}");
  EXPECT_EQ(expanded("${} ${a b} ${a} ${a", {{"a", "1"}}), "${} ${a b} 1 ${a");
}

TEST(Variables, ReadTheEnvironmentWithDefaults) {
  setenv("ALLOT_TEST_FULL", "x", 1);
  setenv("ALLOT_TEST_EMPTY", "", 1);
  EXPECT_EQ(expanded("${env.ALLOT_TEST_FULL}${env.ALLOT_TEST_FULL:-y}"), "xx");
  EXPECT_EQ(expanded("${env.ALLOT_TEST_EMPTY-y}|${env.ALLOT_TEST_EMPTY:-y}"), "|y");
  EXPECT_EQ(expanded("${env.ALLOT_TEST_UNSET-y}${env.ALLOT_TEST_UNSET}"), "y${env.ALLOT_TEST_UNSET}");
}

TEST(Variables, CyclesAndExplosionsAreErrors) {
  EXPECT_THAT(expanded("${a}", {{"a", "${key}"}}),
              AllOf(HasSubstr("key: "), HasSubstr("refers back to itself")));
  EXPECT_THAT(expanded("${a}${a}", {{"a", std::string(600'000, 'x')}}), HasSubstr("more than 1 MiB"));
}

TEST(Variables, ACycleRefusesAPolicyOnlyIfItsKeyIsRead) {
  EXPECT_EQ(verdict(two_leaves({{"yarn.other", "${yarn.other}"}})), "accepted");
  EXPECT_THAT(verdict(two_leaves({{"yarn.other", "${yarn.other}"}, {"root.a.priority", "${yarn.other}"}})),
              HasSubstr("root.a.priority: ${yarn.other} refers back"));
}

TEST(Variables, AllValuesTogetherAreBounded) {
  Pairs keys = two_leaves({{"yarn.big", std::string(1'000'000, 'x')}});
  for (int copy = 0; copy < 70; ++copy) keys.emplace_back("yarn.copy" + std::to_string(copy), "${yarn.big}");
  EXPECT_THAT(verdict(keys), HasSubstr("more than 64 MiB in all"));
}

}  // namespace
}  // namespace allot::config_test
