#include "engine/leaf/user_limit.h"

#include <gtest/gtest.h>

namespace allot {
namespace {

// A leaf with a quarter of 64 GB, that may grow to a half.
class UserLimit : public testing::Test {
 protected:
  UserLimit() { leaf.user_limit_factor = -1; }

  // In GB, when `users` of weight 1 use `used` between them and all ask for more.
  [[nodiscard]] std::int64_t limit(float users, std::int64_t used) const {
    const UserLimitTerms terms(calculator, leaf, share, total);
    const UserLoad load{static_cast<float>(used) / 64, {used * 1024, used}};
    return user_limit(calculator, terms, load, users, total, terms.most)[kMemory] / 1024;
  }

  Calculator calculator{false, {1024, 1}};
  Resources total{65536, 64};
  Share share{.guaranteed = {16384, 16}, .maximum = {32768, 32}};
  QueueConfig leaf;
};

TEST_F(UserLimit, ByDefaultIsTheWholeGuaranteeHoweverManyUsersThereAre) {
  EXPECT_EQ(limit(1, 0), 16);
  EXPECT_EQ(limit(4, 8), 16);
}

TEST_F(UserLimit, StaysOneStepAheadOfALeafThatIsPastItsGuarantee) {
  EXPECT_EQ(limit(1, 20), 21);
  EXPECT_EQ(limit(1, 32), 32);
}

TEST_F(UserLimit, IsAnEvenPartButNoLessThanTheMinimumPercent) {
  leaf.minimum_user_limit_percent = 25;
  EXPECT_EQ(limit(2, 11), 6);
  EXPECT_EQ(limit(2, 12), 7);
  EXPECT_EQ(limit(8, 12), 4);
}

TEST_F(UserLimit, IsCappedByTheFactorTimesTheGuarantee) {
  leaf.user_limit_factor = 1.5F;
  EXPECT_EQ(limit(1, 30), 24);
  leaf.user_limit_factor = 0.25F;
  EXPECT_EQ(limit(1, 0), 4);
}

TEST_F(UserLimit, InALeafWithNoGuaranteeGrowsTowardsTheMaximum) {
  leaf.user_limit_factor = 1;
  share.guaranteed = {};
  EXPECT_EQ(limit(1, 0), 1);
  EXPECT_EQ(limit(1, 9), 10);
}

TEST_F(UserLimit, IsScaledByAWeightAndRoundedDown) {
  EXPECT_EQ(weighted(calculator, Resources{5120, 5}, 1.5F)[kMemory], 7168);
  EXPECT_EQ(weighted(calculator, Resources{5120, 5}, 0)[kMemory], 0);
}

}  // namespace
}  // namespace allot
