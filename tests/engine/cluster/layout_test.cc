#include "engine/cluster/layout.h"

#include "tests/engine/config/fixtures.h"

namespace allot {
namespace {

using config_test::load;
using config_test::two_leaves;
using config_test::two_levels;

const Layout::Queue& place_of(const Layout& layout, const PolicyPtr& policy, std::string_view name) {
  return layout.queues.at(policy->index_of(name));
}

PolicyPtr reloaded(const PolicyPtr& policy, const config_test::Pairs& keys) {
  return config_test::must(reload_policy(*policy, config_test::config_of(keys)));
}

TEST(Layout, OneWorkerOwnsEverything) {
  const auto layout = make_layout(*load(two_levels()), 1, 1, nullptr);
  ASSERT_EQ(layout->queues.size(), 5U);
  for (const Layout::Queue& queue : layout->queues) {
    EXPECT_EQ(queue.home, 0U);
    EXPECT_TRUE(queue.accounts.empty());
  }
}

TEST(Layout, ASubtreeStaysWholeIfTheLoadIsEven) {
  const PolicyPtr policy = load(two_levels({{"root.a.capacity", "50"}, {"root.b.capacity", "50"}}));
  const auto layout = make_layout(*policy, 2, 2, nullptr);
  const unsigned home = place_of(*layout, policy, "b").home;
  EXPECT_EQ(place_of(*layout, policy, "a").home, 1 - home);
  EXPECT_EQ(place_of(*layout, policy, "b1").home, home);
  EXPECT_EQ(place_of(*layout, policy, "b2").home, home);
  EXPECT_EQ(layout->queues[kRoot].accounts.size(), 2U);
  EXPECT_EQ(layout->frontier.size(), 2U);
}

TEST(Layout, AHeavySubtreeIsSplitAndItsTopShared) {
  const PolicyPtr policy = load(two_levels());
  const auto layout = make_layout(*policy, 1, 2, nullptr);
  EXPECT_EQ(place_of(*layout, policy, "b").home, kShared);
  EXPECT_EQ(place_of(*layout, policy, "b1").home + place_of(*layout, policy, "b2").home, 1U);
  for (const char* leaf : {"a", "b1", "b2"})
    EXPECT_EQ(layout->frontier.at(place_of(*layout, policy, leaf).frontier_slot), policy->index_of(leaf));
}

TEST(Layout, QueuesKeepTheirOwnersAndAccountsAndANewOneGoesToTheIdlestWorker) {
  const PolicyPtr before = load(two_leaves());
  const auto first = make_layout(*before, 1, 2, nullptr);
  const PolicyPtr after = reloaded(before, {{"root.queues", "a,b,c"},
                                            {"root.a.capacity", "80"},
                                            {"root.b.capacity", "10"},
                                            {"root.c.capacity", "10"}});
  const auto second = make_layout(*after, 2, 2, first.get());
  EXPECT_EQ(place_of(*second, after, "a").home, place_of(*first, before, "a").home);
  EXPECT_EQ(place_of(*second, after, "b").home, place_of(*first, before, "b").home);
  EXPECT_EQ(place_of(*second, after, "c").home, place_of(*first, before, "b").home);
  EXPECT_EQ(second->queues[kRoot].accounts.at(0), first->queues[kRoot].accounts.at(0));
  EXPECT_EQ(second->queues[kRoot].accounts.size(), 2U);
}

TEST(Layout, ASharedParentThatBecomesALeafGetsAnOwner) {
  const PolicyPtr before = load(two_levels({{"root.b.b1.state", "STOPPED"}, {"root.b.b2.state", "STOPPED"}}));
  const auto first = make_layout(*before, 1, 2, nullptr);
  const PolicyPtr after = reloaded(before, two_leaves());
  const auto second = make_layout(*after, 1, 2, first.get());
  EXPECT_EQ(place_of(*first, before, "b").home, kShared);
  EXPECT_EQ(place_of(*second, after, "b").home, 1 - place_of(*second, after, "a").home);
  EXPECT_TRUE(place_of(*second, after, "b").accounts.empty());
}

}  // namespace
}  // namespace allot
