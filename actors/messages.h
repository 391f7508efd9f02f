#pragma once

#include <absl/functional/any_invocable.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "actors/runtime/pool.h"
#include "allot/events.h"
#include "engine/shard.h"

namespace allot {

class Worker;

// Anything off the heartbeat path, to be run by a worker in its turn.
using Errand = absl::AnyInvocable<void(Worker&)>;

// To a node actor. A heartbeat is a run of these that ends in `offer`.
struct NodeOrder {
  enum class Kind : std::uint8_t {
    complete,
    launched,
    listed,  // In a full list of what runs, which `sweep` closes.
    sweep,
    offer,
    stop,
    hand_back,
    stop_holding,        // `subject` is the application.
    cancel_reservation,  // `subject` is its id.
  };

  NodeId node;
  std::uint64_t subject = 0;  // A container, unless the kind says otherwise.
  Kind kind = Kind::offer;
  EndReason reason = EndReason::none;
  std::uint32_t serial = 0;  // Of the holding.
};

// An offer on its way to a worker, behind the first `releases` of its parcel. Were all of a parcel's
// releases counted first, their queues would look starved, and draw offers to and fro.
struct SentOffer {
  Offer* offer = nullptr;
  std::size_t releases = 0;
  bool to_gain = false;  // It goes because a queue there is behind, not to follow its releases.
};

// Everything from one call, or one turn, to one worker. It is handled in the order of these fields.
struct Parcel {
  std::vector<Errand> errands;
  std::vector<SentOffer> offers;
  std::vector<Release> releases;
  std::vector<SentOffer> replies;
  std::vector<NodeOrder> orders;
  std::size_t heartbeats = 0;
  Duration posted_at{};

  void clear() {
    errands.clear();
    releases.clear();
    offers.clear();
    replies.clear();
    orders.clear();
    heartbeats = 0;
  }
  void trim() { free_if_large(errands, offers, releases, replies, orders); }
};

}  // namespace allot
