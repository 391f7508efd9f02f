#include "engine/support/min_tree.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <random>

namespace allot {
namespace {

using Tournament = MinTree<std::uint64_t>;

TEST(MinTree, KeepsItsOnlyKeyWhenItGrows) {
  Tournament tree;
  EXPECT_EQ(tree.top(), Tournament::kNone);
  tree.set(0, 5);
  tree.set(9, 7);
  EXPECT_EQ(tree.top(), 5U);
  tree.set(0, Tournament::kNone);
  EXPECT_EQ(tree.top(), 7U);
}

TEST(MinTree, ForgetsEveryKeyWhenCleared) {
  Tournament tree;
  for (std::size_t slot = 0; slot < 5; ++slot) tree.set(slot, slot);
  tree.clear();
  EXPECT_EQ(tree.top(), Tournament::kNone);
  tree.set(3, 40);
  EXPECT_EQ(tree.top(), 40U);
}

TEST(MinTree, AgreesWithAScanAsItGrowsAndChanges) {
  std::mt19937 random(1);
  Tournament tree;
  std::vector<std::uint64_t> keys(100, Tournament::kNone);
  for (std::size_t step = 0; step < 2000; ++step) {
    const std::size_t slot = random() % (1 + (step / 20));
    keys[slot] = random() % 3 == 0 ? Tournament::kNone : random() % 1000;
    tree.set(slot, keys[slot]);
    ASSERT_EQ(tree.top(), std::ranges::min(keys)) << "step " << step;
  }
}

}  // namespace
}  // namespace allot
