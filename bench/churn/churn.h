#pragma once

// The churn benchmark: nodes heartbeat in turn, and each heartbeat completes all that its node runs.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/churn/engine.h"
#include "bench/churn/lane.h"
#include "bench/churn/pace.h"
#include "bench/scenario/player.h"

namespace allot::bench {

struct ChurnOptions {
  unsigned threads = 1;  // In all: the caller's is the first.
  EngineKind engine = EngineKind::actors;
  std::size_t batch = 256;  // Heartbeats in one call, at most.
};

// A run ends at the first limit that it meets.
struct ChurnLimit {
  std::optional<double> seconds;
  std::optional<std::int64_t> rounds;  // Heartbeats for each node.
};

using LeafCounts = std::map<std::string, std::int64_t>;

struct ChurnTally {
  double seconds = 0;
  std::int64_t grants = 0;
  std::int64_t heartbeats = 0;
  LeafCounts grants_per_leaf;
};

class Churn {
 public:
  // Fails if a step of the workload is refused.
  static Result<Churn> load(const Scenario& workload, const ChurnOptions& options = {});

  // Goes on from the last run, and leaves no heartbeat outstanding.
  ChurnTally run(const ChurnLimit& limit);
  // Audits the scheduler, and holds its count of containers against the driver's own.
  Status verify();

  Scheduler& scheduler() { return player_->scheduler(); }

 private:
  using Clock = std::chrono::steady_clock;

  Churn(Player player, const ChurnOptions& options);

  void drive(unsigned index, const ChurnLimit& limit, Clock::time_point start, Pace& pace);
  void turn(unsigned index, std::size_t most_beats);
  [[nodiscard]] ChurnTally totals() const;

  ChurnOptions options_;
  std::unique_ptr<Player> player_;  // On the heap, because the engine refers to its scheduler.
  std::unique_ptr<ChurnEngine> engine_;
  std::vector<Lane> lanes_;
  std::vector<std::string> leaves_;
  std::vector<std::size_t> leaf_of_app_;
};

// The part of all grants that would have to go to another leaf to make the shares equal: 0 to 1.
double share_distance(const LeafCounts& left, const LeafCounts& right);

}  // namespace allot::bench
