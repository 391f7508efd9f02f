#include <cmath>

#include "tests/stress/churn.h"

namespace allot::stress {
namespace {

constexpr int kNodes = 64;
constexpr int kNodeSize = 16;
constexpr int kRoundsToFill = 20;
constexpr int kRoundsMeasured = 150;

// Each leaf's mean part of a full cluster. The last leaf is idle, so the others divide its guarantee too.
std::vector<double> long_run_shares(const Options& options, bool one_at_a_time) {
  const std::vector<int> guarantees{3, 7, 10, 15, 20, 30, 15};
  Rig rig(options, flat_queues(guarantees));
  rig.add_nodes(kNodes, kNodeSize);
  std::vector<double> shares(guarantees.size() - 1);
  for (std::size_t leaf = 0; leaf < shares.size(); ++leaf) rig.start_app(fmt::format("q{}", leaf), kPlenty);
  rig.settle();

  Churn churn(rig);
  for (int round = -kRoundsToFill; round < kRoundsMeasured; ++round) {
    for (int at = 0; at < (one_at_a_time ? kNodes : 1); ++at) {
      churn.beat_if([&](NodeId node) { return !one_at_a_time || node == rig.nodes[at]; });
      while (churn.in_flight() > 0) churn.read(std::chrono::seconds(1));
    }
    if (round < 0) continue;
    const std::vector<AppReport> apps = rig.scheduler.apps();
    for (std::size_t leaf = 0; leaf < shares.size(); ++leaf)
      shares[leaf] += static_cast<double>(apps[leaf].containers) / (kNodes * kNodeSize * kRoundsMeasured);
  }
  return shares;
}

TEST(Fairness, TwoThreadsGiveEachLeafWithinOnePercentOfItsSerialShare) {
  const std::vector<double> serial = long_run_shares({.threads = 0}, true);
  const std::vector<double> threaded = long_run_shares({.threads = 2}, false);
  double filled = 0;
  double drift = 0;
  for (std::size_t leaf = 0; leaf < serial.size(); ++leaf) {
    EXPECT_NEAR(threaded[leaf], serial[leaf], 0.01) << "leaf " << leaf;
    drift = std::max(drift, std::abs(threaded[leaf] - serial[leaf]));
    filled += threaded[leaf];
  }
  RecordProperty("largest_drift", std::to_string(drift));
  EXPECT_GT(filled, 0.99);
}

}  // namespace
}  // namespace allot::stress
