#pragma once

#include <cstdint>
#include <vector>

#include "engine/app/app.h"
#include "engine/tree/level.h"

namespace allot {

struct Grant {
  App* app = nullptr;  // Lives as long as the holding does.
  const Resources* size = nullptr;
  std::int64_t ask_id = 0;
  std::int32_t ask_priority = 0;
  Slot slot = 0;  // Among the application's holdings.
  std::uint32_t serial = 0;
  std::uint16_t asked = kDefaultPartition;
  Locality locality = Locality::off_switch;
  bool master : 1 = false;
  bool relax : 1 = true;  // These two are for restoring the ask.
  bool rack_relax : 1 = true;
};

// A node's side of a reservation.
struct NodeReservation {
  AppPtr app;  // Null if there is none.
  Slot slot = 0;
  std::uint64_t id = 0;
  AskKey key;
  const Resources* size = nullptr;
};

// The proposal that a heartbeat makes: all of a node's free room, lent until the offer comes back.
// It belongs to the worker that has it at the moment.
struct alignas(64) Offer {
  // A queue that declined since the last grant, among those that every worker sees.
  struct Declined {
    QueueIndex queue = kNoQueue;
    Resources withheld;
  };

  // What an ordinary heartbeat touches comes first, since each cache line must cross to another core.
  const NodeFacts* node = nullptr;
  std::vector<Grant> grants;
  std::int32_t off_switch = 0;
  Pass pass = Pass::own;
  bool alone = true;          // No other heartbeat shared its first turn.
  bool at_home = true;        // It is at its node's worker.
  std::uint8_t hops = 0;      // Between workers, since a queue last answered.
  QueueKey slack = 0;         // By how much a queue here may be behind one elsewhere and still go first.
  std::uint64_t tour = 0;     // Workers that have this heartbeat's releases, and must count them first.
  std::uint64_t stalled = 0;  // Workers to pass over.
  QueueKey head_start = 0;    // What queues elsewhere are about to gain from offers on their way there.
  std::vector<Declined> declined;
  // Set on the way out if the node is reserved, and on the way back if it still is, or now is.
  NodeReservation reservation;
  std::uint64_t next_reservation_id = 0;
  Resources free;
};

}  // namespace allot
