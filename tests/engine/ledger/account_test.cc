#include "engine/ledger/account.h"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

namespace allot {
namespace {

TEST(Account, TakesClaimsUpToTheMaximumExactly) {
  Account account;
  EXPECT_TRUE(account.claim({6, 1}, {10, 2}, 2));
  EXPECT_FALSE(account.claim({5, 1}, {10, 2}, 2));
  EXPECT_FALSE(account.claim({1, 2}, {10, 2}, 2));
  EXPECT_TRUE(account.claim({4, 1}, {10, 2}, 2));
  EXPECT_EQ(account.claimed(2), Resources(10, 2));
}

TEST(Account, IgnoresLanesPastThoseItIsToldOf) {
  Account account;
  EXPECT_TRUE(account.claim({1, 99}, {10, 2}, 1));
  EXPECT_EQ(account.claimed(2), Resources(1, 0));
}

TEST(Account, AnAdjustmentMayPassTheMaximumAndThenBlocksClaims) {
  Account account;
  account.adjust({12, 0}, 2);
  EXPECT_FALSE(account.claim({0, 1}, {10, 2}, 2));
  account.adjust({-3, 0}, 2);
  EXPECT_TRUE(account.claim({1, 1}, {10, 2}, 2));
}

TEST(Account, RacingClaimsFillTheScarceLaneAndLeaveNothingBehindInTheOther) {
  Account account;
  std::atomic<int> granted = 0;
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      while (account.claim({3, 1}, {1'000'000, 50'000}, 2)) ++granted;
    });
  }
  threads.clear();
  EXPECT_EQ(granted, 50'000);
  EXPECT_EQ(account.claimed(2), Resources(150'000, 50'000));
}

}  // namespace
}  // namespace allot
