#include "bench/scenario/reader.h"

#include <gmock/gmock.h>

namespace allot::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<Scenario> after_config(const std::string& lines) {
  return parse_scenario("{\"op\":\"config\"}\n" + lines, "s.jsonl");
}

TEST(ScenarioReader, ConfigValuesBecomeTextAndFilesAreBesideTheScenario) {
  const auto scenario = parse_scenario(
      R"({"op":"config","files":["c.xml"],"set":{"a":0.5,"b":true,"c":"x","d":null}})", "in/s.jsonl");
  EXPECT_THAT(*scenario->config.files, ElementsAre("in/c.xml"));
  const decltype(step::Configure::keys) keys = {{"a", "0.5"}, {"b", "true"}, {"c", "x"}, {"d", std::nullopt}};
  EXPECT_EQ(scenario->config.keys, keys);
}

TEST(ScenarioReader, FillsInDefaultsAndCountsBlankLines) {
  const auto scenario = after_config(
      " \r\n"
      R"({"op":"ask","app":"a","count":2,"resources":{"vcores":1}})"
      "\r\n");
  ASSERT_EQ(scenario->steps.size(), 1U);
  EXPECT_EQ(scenario->steps[0].line, 3U);
  const auto& ask = std::get<step::Ask>(scenario->steps[0].action);
  EXPECT_EQ(ask.key, (AskKey{1, 0}));
  EXPECT_EQ(ask.resources, (Counts{{"vcores", 1}}));
  EXPECT_TRUE(ask.relax);
  EXPECT_FALSE(ask.label);
}

TEST(ScenarioReader, NamesTheLineAndTheCause) {
  const std::pair<std::string, const char*> cases[] = {
      {R"({"op":"node")", "one JSON object"},
      {"[1]", "one JSON object"},
      {std::string(100'000, '['), "one JSON object"},
      {std::string(17 << 20, 'x'), "longer than 16 MiB"},
      {"{}", R"("op" is missing)"},
      {R"({"op":"dance"})", R"(no event "dance")"},
      {R"({"op":"config"})", "the first event, and no other"},
      {R"({"op":"finish"})", R"("app" is missing)"},
      {R"({"op":"finish","app":7})", R"("app" must be a string, not 7)"},
      {R"({"op":"wait","ms":1.5})", R"("ms" must be a whole number)"},
      {R"({"op":"set-priority","app":"a","priority":2147483648})", "fits 32 bits"},
      {R"({"op":"node","node":"n","resources":{"vcores":9223372036854775808}})",
       R"(has "vcores", which must be)"},
      {R"({"op":"heartbeat","node":"n","completed":[1]})", "made of strings"},
  };
  for (const auto& [line, cause] : cases) {
    EXPECT_THAT(after_config(line).error().message, AllOf(HasSubstr("s.jsonl:2: "), HasSubstr(cause)));
  }
}

TEST(ScenarioReader, NeedsAConfigurationFirst) {
  EXPECT_THAT(parse_scenario("\n", "s.jsonl").error().message, HasSubstr("holds no events"));
  EXPECT_THAT(parse_scenario(R"({"op":"report"})", "s.jsonl").error().message,
              HasSubstr("s.jsonl:1: the first event"));
}

TEST(ScenarioReader, WarnsOfAMisspeltField) {
  EXPECT_THAT(after_config(R"({"op":"submit","app":"a","user":"u","qeue":"x"})")->warnings,
              ElementsAre(R"(s.jsonl:2: "submit" has no field "qeue")"));
}

}  // namespace
}  // namespace allot::bench
