#pragma once

#include <cstdint>
#include <vector>

#include "allot/reports.h"
#include "engine/shard.h"

namespace allot {

// The part of a leaf's report that only its worker can give.
struct LeafReading {
  QueueIndex index = kNoQueue;
  std::uint64_t serial = 0;
  QueueReport report;
};

std::vector<LeafReading> read_leaves(const Shard& shard);

// Every queue, parents first. `snapshot` is no older than any of the readings.
std::vector<QueueReport> report_queues(const Snapshot& snapshot, std::vector<LeafReading> leaves);

AppReport report_app(const App& app);

}  // namespace allot
