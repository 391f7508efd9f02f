#include "engine/ledger/lease.h"

#include <gtest/gtest.h>

namespace allot {
namespace {

class Leases : public testing::Test {
 protected:
  bool grant(Lease& lease, std::int64_t memory, std::int64_t maximum, bool may_stock = true) const {
    const Amount<2> size{memory, 1};
    if (!lease.secure(calculator, size, {maximum, 0}, may_stock)) return false;
    lease.record(size);
    return true;
  }
  [[nodiscard]] std::int64_t claimed() const { return account->claimed(1)[kMemory]; }

  Calculator calculator{false, {1, 1}};
  std::shared_ptr<Account> account = std::make_shared<Account>();
  Lease mine{account, 1};
  Lease theirs{account, 1};
};

TEST_F(Leases, FarFromTheMaximumOneClaimServesManyGrants) {
  ASSERT_TRUE(grant(mine, 10, 100'000));
  const std::int64_t stocked = claimed();
  for (int more = 0; more < 9; ++more) ASSERT_TRUE(grant(mine, 10, 100'000));
  EXPECT_EQ(claimed(), stocked);
  mine.settle();
  EXPECT_EQ(claimed(), 100);
}

TEST_F(Leases, NearTheMaximumOrUnderABorrowedOneNothingIsStocked) {
  ASSERT_TRUE(grant(mine, 10, 1000));
  ASSERT_TRUE(grant(theirs, 10, 100'000, false));
  EXPECT_EQ(claimed(), 20);
}

TEST_F(Leases, TwoTogetherReachTheMaximumAndDoNotPassIt) {
  int grants = 0;
  for (int round = 0; round < 1000; ++round)
    grants += grant(round % 2 == 0 ? mine : theirs, 10, 5000) ? 1 : 0;
  mine.settle();
  theirs.settle();
  EXPECT_EQ(grants, 500);
  EXPECT_EQ(claimed(), 5000);
}

TEST_F(Leases, RoomThatIsSecuredAndNotUsedIsGivenBack) {
  ASSERT_TRUE(mine.secure(calculator, Amount<2>{10, 1}, {10, 0}, true));
  EXPECT_FALSE(grant(theirs, 10, 10));
  mine.settle();
  EXPECT_TRUE(grant(theirs, 10, 10));
}

TEST_F(Leases, AReleaseMakesRoomForItsOwnWorkerAtOnce) {
  ASSERT_TRUE(grant(mine, 10, 10));
  mine.record(Amount<2>{-10, -1});
  EXPECT_TRUE(grant(mine, 10, 10));
  EXPECT_FALSE(grant(mine, 1, 10));
}

TEST_F(Leases, AHugeGrantDoesNotOverflowTheStock) {
  ASSERT_TRUE(grant(mine, kMaxAmount, kMaxAmount));
  EXPECT_EQ(claimed(), kMaxAmount);
}

}  // namespace
}  // namespace allot
