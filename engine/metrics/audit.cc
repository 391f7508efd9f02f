#include "engine/metrics/audit.h"

#include <vector>

#include "engine/support/errors.h"

namespace allot {
namespace {

struct Recount {
  Resources used;
  Resources reserved;
  Resources master_used;
  std::int64_t containers = 0;
  std::int64_t open_asks = 0;

  void add(const Recount& other) {
    used += other.used;
    reserved += other.reserved;
    master_used += other.master_used;
    containers += other.containers;
    open_asks += other.open_asks;
  }
};

using Recounts = std::vector<Recount>;  // By partition.

class Auditor {
 public:
  explicit Auditor(const Snapshot& snapshot)
      : snapshot_(snapshot), queues_(snapshot.policy->queues.size(), Recounts(snapshot.partitions.size())) {}

  void check_leaf(const Leaf& leaf) {
    path_ = leaf.config().path;
    Recounts& sums = queues_[leaf.index()];
    std::vector<Resources> active_used(sums.size());
    leaf.users().all().for_each([&](Slot, const auto& user) {
      const Recounts of_user = check_user(*user);
      for (std::size_t partition = 0; partition < sums.size(); ++partition) {
        sums[partition].add(of_user[partition]);
        if (user->asking_apps > 0) active_used[partition] += of_user[partition].used;
      }
    });
    for (PartitionIndex partition = 0; partition < sums.size(); ++partition) {
      expect("the active users' usage", leaf.users().load(partition).active_used, active_used[partition]);
      expect("AM usage", leaf.gate().used(partition), sums[partition].master_used);
      expect("open asks", leaf.open_asks(partition), sums[partition].open_asks);
    }
  }

  void sum_up_the_tree() {
    const Policy& policy = *snapshot_.policy;
    for (auto at = policy.top_down.rbegin(); *at != kRoot; ++at) {
      Recounts& parent = queues_[policy.queue(*at).parent];
      for (std::size_t partition = 0; partition < parent.size(); ++partition)
        parent[partition].add(queues_[*at][partition]);
    }
  }

  void check_view(const QueueTree& tree) {
    for (const QueueIndex queue : snapshot_.policy->top_down) {
      if (!tree.sees(queue)) continue;
      path_ = snapshot_.policy->queue(queue).path;
      for (PartitionIndex partition = 0; partition < queues_[queue].size(); ++partition) {
        check_level(tree.level(queue, partition), queues_[queue][partition]);
      }
    }
  }

  Status finish(NodeTally on_nodes) {
    path_ = "the nodes";
    expect("containers", on_nodes.containers, counted_.containers);
    expect("reservations", on_nodes.reservations, counted_.reservations);
    return first_;
  }

 private:
  Recounts check_user(const User& user) {
    Recounts sums(snapshot_.partitions.size());
    std::int64_t reservations = 0;
    user.apps.for_each([&](Slot, const App* app) {
      check_app(*app, sums);
      reservations += app->reservations.size();
    });
    expect("a user's reservations", user.reservations, reservations);
    for (std::size_t partition = 0; partition < sums.size(); ++partition) {
      expect("a user's usage", user.lanes[partition].used, sums[partition].used);
      expect("a user's AM usage", user.lanes[partition].master_used, sums[partition].master_used);
      expect("a user's containers", user.lanes[partition].containers, sums[partition].containers);
    }
    return sums;
  }

  void check_app(const App& app, Recounts& sums) {
    std::int64_t memory = 0;
    app.holdings.for_each([&](Slot, const Holding& holding) {
      memory += (*holding.size)[kMemory];
      sums[holding.partition].add({.used = *holding.size, .containers = 1});
    });
    app.reservations.for_each([&](Slot, const Reservation& held) {
      sums[held.node->partition].add({.used = *held.size, .reserved = *held.size});
    });
    for (const auto& [key, ask] : app.open_asks) sums[ask.partition].open_asks += ask.count > 0 ? 1 : 0;
    if (app.state == AppState::active) sums[app.master_partition].master_used += app.master_charge;
    expect("an application's memory", app.allocated_memory, memory);
    counted_.containers += app.holdings.size();
    counted_.reservations += app.reservations.size();
  }

  void check_level(const Level& level, const Recount& recount) {
    expect("usage", level.used, recount.used);
    expect("reservations", level.reserved, recount.reserved);
    if (!level.lease) return;
    const Resources claimed = level.lease->account().claimed(level.lease->lanes());
    for (std::size_t lane = 0; lane < level.lease->lanes(); ++lane)
      expect("the shared account", claimed[lane], recount.used[lane]);
  }

  void expect(std::string_view book, std::int64_t booked, std::int64_t counted) {
    if (booked != counted && first_)
      first_ = invalid("{}: {} booked as {}, recounted as {}", path_, book, booked, counted);
  }

  void expect(std::string_view book, const Resources& booked, const Resources& counted) {
    if (booked == counted || !first_) return;
    const ResourceTypes& types = snapshot_.policy->types;
    first_ = invalid("{}: {} booked as {}, recounted as {}", path_, book, types.describe(booked),
                     types.describe(counted));
  }

  const Snapshot& snapshot_;
  std::vector<Recounts> queues_;
  std::string_view path_;
  NodeTally counted_;
  Status first_;
};

}  // namespace

Status audit_books(std::span<const Shard* const> shards, NodeTally on_nodes) {
  Auditor auditor(shards.front()->snapshot());
  for (const Shard* shard : shards) shard->for_each_leaf([&](const Leaf& leaf) { auditor.check_leaf(leaf); });
  auditor.sum_up_the_tree();
  for (const Shard* shard : shards) auditor.check_view(shard->tree());
  return auditor.finish(on_nodes);
}

}  // namespace allot
