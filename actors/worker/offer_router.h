#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "actors/outbox.h"
#include "actors/worker/head_start.h"
#include "engine/shard.h"

namespace allot {

// Takes offers from their nodes through the workers that have a say, and back. Only its worker may call it.
//
// Only so many offers may queue at one worker; the rest wait here. If that worker takes none for a long
// time they go on without it, so a stalled worker holds up a bounded number of nodes.
class OfferRouter {
 public:
  OfferRouter(Worker& worker, unsigned index, Hub& hub, Shard& shard, Outbox& outbox)
      : worker_(worker), index_(index), hub_(hub), shard_(shard), outbox_(outbox), routes_(hub.workers()) {}

  // The more heartbeats a turn has, the more are in flight anyway, and the more slack their offers get.
  void begin_turn(std::size_t heartbeats);
  // After the board shows what this turn's offers have done.
  void end_turn();

  // A blank offer for one of this worker's nodes, and its return.
  Offer& begin(std::uint64_t released_at);
  void end(Offer& offer);

  void receive(const SentOffer& sent);
  void advance(Offer& offer);
  // Before the outbox is posted. True if some offers still wait here.
  bool dispatch();

 private:
  using Clock = std::chrono::steady_clock;
  struct Route {
    std::vector<SentOffer> waiting;
    std::optional<Clock::time_point> full_since;
  };

  std::optional<unsigned> next_worker(Offer& offer);
  void send_some(unsigned worker);
  bool recall_if_stalled(unsigned worker);

  Worker& worker_;
  unsigned index_;
  Hub& hub_;
  Shard& shard_;
  Outbox& outbox_;
  bool alone_ = true;
  QueueKey slack_ = 0;
  std::int64_t received_ = 0;
  std::int64_t received_to_gain_ = 0;
  HeadStart head_start_;
  std::uint64_t waiting_ = 0;  // The routes that have offers.
  std::vector<Offer*> spare_;
  std::vector<Route> routes_;  // By worker.
  std::vector<std::unique_ptr<Offer>> made_;
};

}  // namespace allot
