#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

using namespace std::chrono_literals;

TEST(ResourceUnits, ConvertToTheTypesOwnUnitRoundingDown) {
  const ResourceTypes types(std::vector<ResourceType>{{"disk", "G"}});
  EXPECT_EQ(must(types.parse(kMemory, " 4096 ")), 4096);
  EXPECT_EQ(must(types.parse(kMemory, "4Gi")), 4096);
  EXPECT_EQ(must(types.parse(kMemory, "4G")), 3814);
  EXPECT_EQ(must(types.parse(kCores, "2500m")), 2);
  EXPECT_EQ(must(types.parse(2, "1Ti")), 1099);
  EXPECT_EQ(types.describe({2048, 1}), "[memory-mb=2048, vcores=1]");
}

TEST(ResourceUnits, BadAmountsAreRefused) {
  const ResourceTypes types;
  for (const char* text : {"", "-1", "1.5", "Gi"})
    EXPECT_THAT(why(types.parse(kMemory, text)), HasSubstr("not an amount"));
  EXPECT_THAT(why(types.parse(kMemory, "4GB")), HasSubstr("'GB' is not a unit"));
  for (const char* text : {"99999999999999999999", "72057594037927937", "9999999999999999999Pi"}) {
    EXPECT_THAT(why(types.parse(kMemory, text)), HasSubstr("too large"));
  }
}

TEST(ClusterKeys, DefaultsAreYarns) {
  const PolicyPtr policy = load(two_leaves());
  EXPECT_EQ(policy->calculator.minimum(), Resources(1024, 1));
  EXPECT_EQ(policy->max_allocation, Resources(8192, 4));
  EXPECT_FALSE(policy->calculator.dominant());
  EXPECT_EQ(policy->heartbeat.max_assignments, 100);
  EXPECT_EQ(policy->heartbeat.max_off_switch, 1);
  EXPECT_EQ(policy->locality.node_delay, 40);
  EXPECT_EQ(policy->max_applications, 10000);
  EXPECT_EQ(policy->expiry.node, std::nullopt);
  EXPECT_EQ(policy->max_parallel_apps_of("ann"), kUnlimited);
  EXPECT_THAT(policy->warnings, IsEmpty());
}

TEST(ClusterKeys, AreReadAsHadoopSpellsThem) {
  const PolicyPtr policy = load(two_leaves({{"per-node-heartbeat.maximum-container-assignments", "-1"},
                                            {"per-node-heartbeat.maximum-offswitch-assignments", "0"},
                                            {"rack-locality-full-reset", " FALSE "},
                                            {"node-locality-delay", " 0x10\n"},
                                            {"user-limit-factor", "1.5f"},
                                            {"user.max-parallel-apps", "3"},
                                            {"user.ann.lee.max-parallel-apps", "5"},
                                            {"yarn.nm.liveness-monitor.expiry-interval-ms", "2000"}}));
  EXPECT_EQ(policy->heartbeat.max_assignments, kUnlimited);
  EXPECT_EQ(policy->heartbeat.max_off_switch, 1);
  EXPECT_FALSE(policy->locality.rack_full_reset);
  EXPECT_EQ(policy->locality.node_delay, 16);
  EXPECT_EQ(queue(policy, "a").user_limit_factor, 1.5F);
  EXPECT_EQ(policy->max_parallel_apps_of("ann.lee"), 5);
  EXPECT_EQ(policy->max_parallel_apps_of("bob"), 3);
  EXPECT_EQ(policy->expiry.node, 2s);
}

TEST(ClusterKeys, DeclaredTypesHaveUnitsAndBounds) {
  const PolicyPtr policy = load(two_leaves({kDominant,
                                            {"yarn.resource-types", "yarn.io/gpu, disk"},
                                            {"yarn.resource-types.disk.units", "G"},
                                            {"yarn.resource-types.disk.minimum-allocation", "5"},
                                            {"yarn.resource-types.disk.maximum-allocation", "50"},
                                            {"yarn.resource-types.memory-mb.maximum-allocation", "65536"}}));
  EXPECT_TRUE(policy->calculator.dominant());
  EXPECT_EQ(policy->types[3], (ResourceType{"disk", "G"}));
  EXPECT_EQ(policy->calculator.minimum()[3], 5);
  EXPECT_EQ(policy->max_allocation[kMemory], 65536);
  EXPECT_EQ(policy->max_allocation[2], kMaxAmount);
  EXPECT_EQ(policy->max_allocation[3], 50);
}

TEST(ClusterKeys, BadValuesAreRefusedByName) {
  const std::vector<std::pair<Pairs, std::string>> cases{
      {{{"yarn.scheduler.minimum-allocation-mb", "0"}}, "minimum-allocation-mb = '0': must be more than 0"},
      {{{"yarn.scheduler.minimum-allocation-vcores", "8"}}, "the maximum, 4, is below the minimum, 8"},
      {{{"yarn.scheduler.maximum-allocation-mb", "8g"}}, "'8g': not a whole number"},
      {{{"maximum-applications", "3000000000"}}, "at most 32 bits"},
      {{{"maximum-am-resource-percent", "NaN"}}, "not a number"},
      {{{"resource-calculator", "Dominant"}}, "expected org.apache"},
      {{{"yarn.resource-types", "memory"}}, "'memory' is a resource type already"},
      {{{"yarn.resource-types", "disk,disk"}}, "'disk' is a resource type already"},
      {{{"yarn.resource-types", "9lives"}}, "'9lives' is not a name"},
      {{{"yarn.resource-types", "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o"}}, "more than 16 resource types"},
      {{{"yarn.resource-types", "disk"}, {"yarn.resource-types.disk.units", "GB"}}, "not a unit"},
      {{{"yarn.resource-types", "yarn.io/gpu"}, {"yarn.resource-types.yarn.io/gpu.units", "G"}},
       "have no unit"},
      {{{"yarn.am.liveness-monitor.expiry-interval-ms", "0"}}, "must be more than 0"}};
  for (const auto& [keys, cause] : cases) EXPECT_THAT(verdict(two_leaves(keys)), HasSubstr(cause));
}

}  // namespace
}  // namespace allot::config_test
