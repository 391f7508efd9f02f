#include "engine/resources/calculator.h"

#include <gtest/gtest.h>

namespace allot {
namespace {

const Calculator kByMemory(false, {1024, 1});
const Calculator kByShare(true, {1024, 1});
const Resources kCluster{102400, 100};

TEST(Calculator, ByMemoryIgnoresCores) {
  EXPECT_TRUE(kByMemory.fits(Resources{1024, 9}, Resources{1024, 1}));
  EXPECT_EQ(kByMemory.compare(kCluster, Resources{1024, 9}, Resources{2048, 1}), -1);
  EXPECT_EQ(kByMemory.normalize({1500, 4}, {8192, 4}), Resources(2048, 1));
}

TEST(Calculator, ByShareComparesTheLargestShareThenTheNext) {
  EXPECT_EQ(kByShare.compare(kCluster, Resources{1024, 9}, Resources{2048, 1}), 1);
  EXPECT_EQ(kByShare.compare(kCluster, Resources{10240, 2}, Resources{3072, 10}), -1);
  EXPECT_EQ(kByShare.compare(kCluster, Resources{10240, 2}, Resources{2048, 10}), 0);
}

TEST(Calculator, AResourceThatTheClusterLacksDoesNotCount) {
  Resources with_gpu{1024, 1};
  with_gpu[2] = 4;
  EXPECT_EQ(kByShare.compare(kCluster, with_gpu, Resources{1024, 1}), 0);
  EXPECT_FLOAT_EQ(kByShare.divide(kCluster, with_gpu, Resources{2048, 2}), 0.5F);
}

TEST(Calculator, RoundsTowardZeroBelowZero) {
  EXPECT_EQ(kByShare.round_down(Resources{-1500, -1}), Resources(-1024, -1));
}

TEST(Calculator, AHugeFactorSaturates) { EXPECT_GT(Calculator::scale(kCluster, 1e30)[kMemory], kMaxAmount); }

}  // namespace
}  // namespace allot
