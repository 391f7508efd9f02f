#include "engine/placement/delay.h"

#include <gtest/gtest.h>

namespace allot {
namespace {

Ask ask_with_places(std::int64_t count, PlaceId places) {
  Ask ask;
  ask.count = count;
  for (PlaceId place = 0; place < places; ++place) ask.places[place].count = 1;
  return ask;
}

// The number of the first offer at which `due` holds.
template <class Due>
std::int64_t first_due(Due due, Ask ask, const LocalityRules& rules, std::int64_t nodes) {
  while (!due(ask, rules, nodes)) ++ask.offers_seen;
  return ask.offers_seen;
}

TEST(Delay, ARackIsDueAfterTheNodeDelayOrAfterEveryNodeHasOffered) {
  EXPECT_EQ(first_due(rack_is_due, {}, {.node_delay = 40}, 100), 41);
  EXPECT_EQ(first_due(rack_is_due, {}, {.node_delay = 40}, 5), 6);
  EXPECT_EQ(first_due(rack_is_due, {}, {.node_delay = -1}, 100), 0);
}

TEST(Delay, AnAskWithNoPlacesNeverWaits) {
  EXPECT_EQ(first_due(off_switch_is_due, ask_with_places(50, 0), {40, 20}, 100), 0);
}

TEST(Delay, OffSwitchIsDueAfterBothDelaysOrAfterEveryNodeHasOffered) {
  EXPECT_EQ(first_due(off_switch_is_due, ask_with_places(1, 2), {40, 20}, 100), 61);
  EXPECT_EQ(first_due(off_switch_is_due, ask_with_places(1, 2), {40, 20}, 50), 51);
}

TEST(Delay, WithNoSecondDelayTheWaitGrowsWithTheAsksCountAndSpread) {
  EXPECT_EQ(first_due(off_switch_is_due, ask_with_places(20, 4), {}, 16), 6);
  EXPECT_EQ(first_due(off_switch_is_due, ask_with_places(10, 99), {}, 16), 11);
  EXPECT_EQ(first_due(off_switch_is_due, ask_with_places(999, 4), {}, 16), 17);
}

TEST(Delay, AnAskThatHoldsEnoughNodesWantsAnotherOnlyOnceItHasStarved) {
  const auto renewals_needed = [](const Resources& size, std::int64_t count) {
    QueueConfig leaf;
    leaf.max_allocation = {8192, 4};
    Ask ask{.size = &size, .count = count, .reservations = 1};
    while (!wants_another_node(ask, Calculator(false, {1024, 1}), leaf)) ++ask.renewals;
    return ask.renewals;
  };
  EXPECT_EQ(renewals_needed({4096, 1}, 2), 0);
  EXPECT_EQ(renewals_needed({4096, 1}, 1), 2);
  EXPECT_EQ(renewals_needed({8192, 1}, 1), 8);
}

}  // namespace
}  // namespace allot
