#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/app/ask.h"
#include "engine/support/slot_pool.h"

namespace allot {

class Leaf;
struct User;

__extension__ using AppKey = unsigned __int128;

// A container, as its application's leaf counts it.
struct Holding {
  const Resources* size = nullptr;
  NodeId node;
  PartitionIndex partition = kDefaultPartition;
  std::uint32_t serial = 0;    // Tells apart the holdings that have had one slot.
  std::uint32_t relabels = 0;  // Of its node, so that an overtaken relabel is ignored.
};

// Counts as usage of the queue and the user, but takes no room on the node.
struct Reservation {
  AskKey key;
  const Resources* size = nullptr;
  PartitionIndex asked = kDefaultPartition;
  std::uint64_t id = 0;  // Unique on its node.
  std::shared_ptr<const NodeFacts> node;
};

enum class AppState : std::uint8_t {
  parked,   // Held by a parallel limit, or by recovery.
  waiting,  // Held by an AM limit.
  active,
  finished,
  retired,  // Finished, and kept only until its last container has ended.
};

// The part of an application that any thread may read. It fills cache lines of its own, since nodes on
// other workers read it for each grant.
struct alignas(64) AppFacts {
  static constexpr unsigned kInTransit = 1U << 31U;

  AppId id;
  std::uint64_t tag = 0;
  // The worker that owns the rest, or, with kInTransit, will. Stored by the owner alone. Relaxed: it only
  // says where to send a message, and the application itself changes hands through a mailbox.
  std::atomic<unsigned> home = 0;
  // When its master was granted, or negative. Relaxed: a host learns of the grant through a stream,
  // which orders this store before the host's next call.
  std::atomic<std::int64_t> master_since = -1;
  unsigned stream = 0;
  const Resources* master_size = nullptr;  // Null if the AM is unmanaged.
  PartitionIndex master_asks_in = kDefaultPartition;
  PartitionIndex submitted_to = kDefaultPartition;
  std::string user_name;
  std::string name;
};

// Only the worker that owns its leaf may touch anything but `facts`.
struct App : std::enable_shared_from_this<App> {
  AppFacts facts;

  // What a release needs comes first, then what an offer needs.
  Leaf* leaf = nullptr;
  User* user = nullptr;
  SlotPool<Holding> holdings;
  std::int64_t allocated_memory = 0;
  AppState state = AppState::parked;
  bool key_is_stale = false;
  bool makes_user_active = false;
  bool awaits_master = false;
  std::uint32_t last_serial = 0;
  std::map<AskKey, Ask> open_asks;
  double pending_memory = 0;  // Not an integer, since enough asks could overflow one.
  Slot leaf_slot = 0;
  Slot user_slot = 0;
  AppKey key = 0;
  SlotPool<Reservation> reservations;
  std::int32_t times_aside = 0;  // The partitions in which its leaf's order has set it aside.
  absl::InlinedVector<std::int32_t, 4> open_asks_in;  // By partition, up to the last that it has asked in.
  absl::flat_hash_set<PlaceId> blacklist;

  int priority = 0;
  std::uint32_t master_serial = 0;
  std::uint32_t serial_before_attempt = 0;
  PartitionIndex master_partition = kDefaultPartition;  // Where the AM limit counts it.
  Resources master_charge;                              // What the AM limit counts.
  std::map<AskKey, Ask> spent_asks;                     // Their counters go on if they are raised again.
  std::vector<Resources> reserved_in;                   // By partition, like open_asks_in.
  std::shared_ptr<const void> tenancy;                  // Keeps its leaf from being removed.

  [[nodiscard]] bool asks_in(PartitionIndex partition) const {
    return partition < open_asks_in.size() && open_asks_in[partition] > 0;
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> reserved(PartitionIndex partition) const {
    return reservations.empty() || partition >= reserved_in.size() ? Amount<N>{}
                                                                   : reserved_in[partition].as<N>();
  }

  [[nodiscard]] bool shuns(const NodeFacts& node) const {
    return !blacklist.empty() && (blacklist.contains(node.host) || blacklist.contains(node.rack));
  }

  [[nodiscard]] bool has_reservation(Slot slot, NodeId node, std::uint64_t id) const {
    return reservations.contains(slot) && reservations[slot].id == id && reservations[slot].node->id == node;
  }

  // Open or spent; null if neither.
  Ask* find_ask(AskKey ask_key) {
    for (auto* asks : {&open_asks, &spent_asks}) {
      if (const auto found = asks->find(ask_key); found != asks->end()) return &found->second;
    }
    return nullptr;
  }
};

using AppPtr = std::shared_ptr<App>;

}  // namespace allot
