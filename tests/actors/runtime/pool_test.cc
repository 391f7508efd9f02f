#include "actors/runtime/pool.h"

#include <gtest/gtest.h>

#include <set>
#include <thread>
#include <vector>

namespace allot {
namespace {

struct Tally {
  int uses = 0;
};

TEST(Pool, ReusesTheLastItemGivenBackBeforeItMakesAnother) {
  Pool<Tally> pool;
  auto* first = pool.take();
  auto* second = pool.take();
  EXPECT_NE(first, second);
  first->uses = 7;
  pool.give(second);
  pool.give(first);
  EXPECT_EQ(pool.take()->uses, 7);
  EXPECT_EQ(pool.take(), second);
  EXPECT_EQ(pool.take()->number, 3U);
}

TEST(Pool, NeverLendsOneItemToTwoThreads) {
  constexpr int kThreads = 4;
  constexpr int kRounds = 20'000;
  Pool<Tally> pool;
  std::vector<std::jthread> threads(kThreads);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int round = 0; round < kRounds; ++round) {
        auto* item = pool.take();
        ++item->uses;
        pool.give(item);
      }
    });
  }
  threads.clear();
  std::set<const Tally*> items;
  int uses = 0;
  for (int taken = 0; taken < kThreads; ++taken) uses += (*items.insert(pool.take()).first)->uses;
  EXPECT_EQ(std::ssize(items), kThreads);
  EXPECT_EQ(uses, kThreads * kRounds);
}

}  // namespace
}  // namespace allot
