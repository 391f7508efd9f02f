#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "allot/scheduler.h"
#include "stress/plan/plan.h"

namespace allot::stress {

struct Task {
  ContainerRef ref;
  bool launched = false;
  bool over = false;  // The host has said so, and has not heard that it ended.
};

// A place for a node. Ids are kept after their end, so that stale calls are made.
struct NodeSlot {
  std::mutex mutex;
  NodeId id;
  NodeId previous;
  std::vector<Task> tasks;
  ContainerId last_ended;
};

struct AppSlot {
  std::mutex mutex;
  AppId id;
  bool live = false;
};

// What a host's threads share. Any thread may call about any node or application; it holds that one slot's
// mutex meanwhile, which gives those calls an order and leaves all others to race.
struct Cluster {
  Cluster(const Plan& followed, Scheduler& driven)
      : plan(followed),
        scheduler(driven),
        nodes(plan.nodes),
        apps(plan.apps),
        streams(plan.options.streams),
        recovering(plan.options.recovering) {}

  // Relaxed, so that it does not hide a race from ThreadSanitizer by ordering the threads.
  std::uint64_t stamp() { return stamps.fetch_add(1, std::memory_order_relaxed); }

  const Plan& plan;
  Scheduler& scheduler;
  std::vector<NodeSlot> nodes;  // A node's tag is its index here.
  std::vector<AppSlot> apps;
  std::vector<std::mutex> streams;  // Taken before any slot's.
  std::mutex settings;              // Orders reloads, and guards `now`.
  std::int64_t now = 0;
  bool recovering;     // These two change only between phases.
  bool trace = false;  // Print each entry as it is made, so that a crash loses none.
  std::atomic<std::uint64_t> stamps = 0;
};

}  // namespace allot::stress
