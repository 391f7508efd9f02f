#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

using Groups = std::vector<std::string>;

Pairs with_default(const Pairs& more) {
  return plus(two_leaves({{"root.queues", "a,b,default"},
                          {"root.b.auto-queue-creation-v2.enabled", "true"},
                          {"root.b.queues", "ops"},
                          {"root.b.ops.capacity", "1w"}}),
              more);
}

Pairs json(const std::string& rules) {
  return with_default(
      {{"mapping-rule-format", "json"}, {"mapping-rule-json", R"({"rules": [)" + rules + "]}"}});
}

// Where one rule for everybody, with these further fields, sends a.lee of dev and ops.
std::string placed_by(const std::string& fields) {
  PolicyPtr policy = load(json(R"({"type": "user", "matches": "*", )" + fields + "}"));
  return submit(policy, {.user = "a.lee", .groups = Groups{"dev", "qa", "ops"}, .app_name = "etl"});
}

TEST(Routing, GoesToTheNamedLeafOrToDefault) {
  PolicyPtr policy = load(with_default({}));
  EXPECT_EQ(submit(policy, {.queue = "a"}), "root.a");
  EXPECT_EQ(submit(policy, {}), "root.default");
  EXPECT_EQ(submit(policy, {.queue = "b"}), "root.b is not a leaf");
  EXPECT_EQ(submit(policy, {.queue = "c"}), "there is no queue 'c'");
}

TEST(Routing, TheFirstLegacyRuleThatMatchesDecides) {
  const Pairs keys = with_default({{"queue-mappings", "u:ann:a, g:dev:b.%user, u:bob:%user"},
                                   {"yarn.scheduler.queue-placement-rules.app-name", "etl:ops"}});
  PolicyPtr policy = load(keys);
  const Groups groups{"staff", "dev"};
  EXPECT_EQ(submit(policy, {.user = "ann", .groups = groups}), "root.a");
  EXPECT_EQ(submit(policy, {.user = "cy", .groups = groups, .queue = "default"}), "root.b.cy");
  EXPECT_EQ(submit(policy, {.user = "bob", .app_name = "etl"}), "root.default");
  EXPECT_EQ(submit(policy, {.user = "di", .app_name = "etl"}), "root.b.ops");
  EXPECT_EQ(submit(policy, {.user = "ann", .queue = "ops"}), "root.b.ops");
  policy = load(plus(keys, {{"queue-mappings-override.enable", "true"}}));
  EXPECT_EQ(submit(policy, {.user = "ann", .queue = "ops"}), "root.a");
}

TEST(Routing, JsonPoliciesNameTheirQueues) {
  EXPECT_EQ(placed_by(R"("policy": "user", "parentQueue": "b")"), "root.b.a_dot_lee");
  EXPECT_EQ(placed_by(R"("policy": "primaryGroupUser", "parentQueue": "root.b")"), "root.b.dev.a_dot_lee");
  EXPECT_EQ(placed_by(R"("policy": "secondaryGroup", "parentQueue": "root.b")"), "root.b.ops");
  EXPECT_EQ(placed_by(R"("policy": "applicationName", "parentQueue": "b")"), "root.b.etl");
  EXPECT_EQ(placed_by(R"("policy": "custom", "customPlacement": "b.%application.%primary_group")"),
            "root.b.etl.dev");
  EXPECT_EQ(placed_by(R"("policy": "reject")"), "mapping rule 1 rejects the application");
}

TEST(Routing, AJsonRuleThatCannotPlaceFallsBack) {
  const auto falling_back = [](const std::string& fallback) {
    PolicyPtr policy =
        load(json(R"({"type": "user", "matches": "*", "policy": "setDefaultQueue", "value": "a"},
        {"type": "user", "matches": "ann", "policy": "user", "parentQueue": "b", "create": false, "fallbackResult": ")" +
                  fallback + R"("},
        {"type": "user", "matches": "*", "policy": "custom", "customPlacement": "ops"})"));
    return submit(policy, {.user = "ann"});
  };
  EXPECT_EQ(falling_back("skip"), "root.b.ops");
  EXPECT_EQ(falling_back("placeDefault"), "root.a");
  EXPECT_EQ(falling_back("reject"),
            "mapping rule 2 cannot place the application: there is no queue 'root.b.ann'");
}

TEST(Routing, BadRulesAreRefusedAtLoad) {
  const std::vector<std::pair<Pairs, std::string>> cases{
      {with_default({{"queue-mappings", "x:ann:a"}}), "'x:ann:a' is not u:USER:QUEUE"},
      {with_default({{"queue-mappings", "u:ann:gone"}}), "there is no queue 'gone'"},
      {with_default({{"queue-mappings", "u:ann:b"}}), "root.b is not a leaf"},
      {with_default({{"queue-mappings", "u:ann:a.%user"}}), "root.a is a leaf"},
      {with_default({{"mapping-rule-format", "yaml"}}), "expected legacy or json"},
      {json("{"), "not valid JSON"},
      {json(R"({"kind": "user"})"), "rule 1: unknown field 'kind'"},
      {json(R"({"type": "group", "matches": "*", "policy": "user"})"), "cannot match '*'"},
      {json(R"({"type": "user", "matches": "*", "policy": "custom"})"), "needs 'customPlacement'"},
      {with_default({{"root.a.acl_application_max_priority", "[user=ann]"}}), "max_priority must be"}};
  for (const auto& [keys, cause] : cases) EXPECT_THAT(verdict(keys), HasSubstr(cause));
}

TEST(Routing, AGrantOnAnyAncestorAdmits) {
  const Pairs keys = with_default({{"root.acl_submit_applications", " "},
                                   {"root.acl_administer_queue", "boss"},
                                   {"root.b.acl_submit_applications", " dev"},
                                   {"root.b.ops.acl_submit_applications", "ann,bob"}});
  PolicyPtr policy = load(keys);
  EXPECT_EQ(submit(policy, {.user = "eve", .queue = "ops"}), "root.b.ops");
  policy = load(plus(keys, {{"yarn.acl.enable", "true"}}));
  EXPECT_EQ(submit(policy, {.user = "bob", .queue = "ops"}), "root.b.ops");
  EXPECT_EQ(submit(policy, {.user = "boss", .queue = "ops"}), "root.b.ops");
  EXPECT_EQ(submit(policy, {.user = "cy", .groups = Groups{"dev"}, .queue = "b.new"}), "root.b.new");
  EXPECT_EQ(submit(policy, {.user = "dev", .queue = "ops"}), "dev may not submit to root.b.ops");
}

TEST(Priorities, AreDefaultedClampedAndChecked) {
  const PolicyPtr policy = load(two_leaves(
      {{"yarn.acl.enable", "true"},
       {"yarn.cluster.max-application-priority", "5"},
       {"root.b.default-application-priority", "2"},
       {"root.a.acl_application_max_priority",
        "[group=ops max_priority=9 default_priority=4][user=* max_priority=1 default_priority=1]"}}));
  const QueueIndex a = policy->index_of("a");
  const QueueIndex b = policy->index_of("b");
  EXPECT_EQ(must(app_priority(*policy, b, {}, std::nullopt)), 2);
  EXPECT_EQ(must(app_priority(*policy, b, {}, 8)), 5);
  EXPECT_EQ(must(app_priority(*policy, a, {.user = "ann"}, std::nullopt)), 1);
  EXPECT_EQ(must(app_priority(*policy, a, {.user = "ann", .groups = Groups{"ops"}}, std::nullopt)), 1);
  EXPECT_EQ(must(app_priority(*policy, a, {.user = "ann", .groups = Groups{"ops"}}, 4)), 4);
  EXPECT_EQ(why(app_priority(*policy, a, {.user = "ann"}, 2)), "ann may not use priority 2 in root.a");
}

TEST(Priorities, TheNearestWorkflowMappingReplacesThem) {
  const PolicyPtr policy =
      load(two_levels({{"yarn.cluster.max-application-priority", "5"},
                       {"workflow-priority-mappings-override.enable", "true"},
                       {"workflow-priority-mappings", "Nightly:root.b:3,nightly:root.b.b2:4"}}));
  EXPECT_EQ(must(app_priority(*policy, policy->index_of("b1"), {.workflow = "NIGHTLY"}, 1)), 3);
  EXPECT_EQ(must(app_priority(*policy, policy->index_of("b2"), {.workflow = "nightly"}, 1)), 4);
  EXPECT_EQ(must(app_priority(*policy, policy->index_of("a"), {.workflow = "nightly"}, 1)), 1);
}

}  // namespace
}  // namespace allot::config_test
