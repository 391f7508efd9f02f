#include "engine/support/slot_pool.h"

#include <gtest/gtest.h>

#include <memory>

namespace allot {
namespace {

TEST(SlotPool, ValuesKeepTheirSlotsAndFreedSlotsAreUsedAgain) {
  SlotPool<int> pool;
  for (const int value : {10, 11, 12}) pool.add(value);
  EXPECT_EQ(pool.remove(0), 10);
  EXPECT_EQ(pool.remove(1), 11);
  EXPECT_FALSE(pool.contains(1));
  EXPECT_FALSE(pool.contains(3));
  EXPECT_EQ(pool[2], 12);
  EXPECT_EQ((std::vector{pool.add(20), pool.add(21), pool.add(22)}), (std::vector<Slot>{1, 0, 3}));
  EXPECT_EQ(pool.size(), 4U);
}

TEST(SlotPool, AVisitSkipsFreeSlotsAndMayRemoveItsOwn) {
  SlotPool<int> pool;
  for (const int value : {10, 11, 12}) pool.add(value);
  pool.remove(1);
  std::vector<int> visited;
  pool.for_each([&](Slot slot, int) { visited.push_back(pool.remove(slot)); });
  EXPECT_EQ(visited, (std::vector{10, 12}));
  EXPECT_TRUE(pool.empty());
}

TEST(SlotPool, LetsGoOfWhatIsRemoved) {
  const auto shared = std::make_shared<int>();
  SlotPool<std::shared_ptr<int>> pool;
  pool.remove(pool.add(shared));
  EXPECT_EQ(shared.use_count(), 1);
}

}  // namespace
}  // namespace allot
