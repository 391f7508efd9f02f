#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "actors/node/node_actor.h"
#include "actors/worker/app_router.h"
#include "actors/worker/event_writer.h"
#include "actors/worker/offer_router.h"

namespace allot {

// Some of the node actors and some of the queues, behind one mailbox. A thread takes a turn: it handles
// all that has arrived, calling directly whatever lives here, and posts the rest in bulk at the end.
//
// Any thread may call the methods of Runnable, and try_claim(). Only the thread whose turn it is, or that
// has claimed the worker, may call the others.
class Worker final : public Runnable {
 public:
  Worker(Hub& hub, unsigned index);

  [[nodiscard]] bool has_work() const override { return mailbox_.signalled(); }
  bool try_turn(std::size_t most) noexcept override;

  // Acquire and release: these hand all of the worker's state from one thread to the next.
  bool try_claim() { return !claimed_.exchange(true, std::memory_order_acquire); }
  void unclaim() { claimed_.store(false, std::memory_order_release); }

  // The same rules with no mailbox or stream, for a scheduler that has one of each. Appends to `events`.
  void handle_directly(Parcel& parcel, std::vector<Event>& events);

  Hub& hub() { return hub_; }
  Shard& shard() { return shard_; }
  Outbox& outbox() { return outbox_; }
  EventWriter& events() { return events_; }
  AppRouter& apps() { return apps_; }
  OfferRouter& offers() { return offers_; }
  [[nodiscard]] std::size_t resource_types() const { return resource_types_; }

  // Of an index that has joined.
  NodeActor& node(NodeId id) { return *nodes_[index_of(id) / workers_]; }
  // Runs `errand` when the actor for this node's index is free.
  void at_node(NodeId id, absl::AnyInvocable<void(Worker&, NodeActor&)> errand);
  template <class Visit>
  void for_each_node(Visit visit) {
    for (const auto& node : nodes_) {
      if (node->id()) visit(*node);
    }
  }

  ContainerId next_container_id() { return {last_container_ += workers_}; }
  void refuse_unknown(const NodeOrder& order);
  // Runs `errand` somewhere, once every worker has finished with what this one has sent so far.
  void after_all_workers(Errand errand, unsigned next = 0);

 private:
  struct Run {
    NodeActor* actor = nullptr;
    std::span<const NodeOrder> orders;
  };

  void begin_turn(std::size_t heartbeats);
  void handle(Parcel& parcel);
  void take_offers(const Parcel& parcel);
  void obey(std::span<const NodeOrder> orders);
  void announce_effects();
  void end_turn();

  Hub& hub_;
  Mailbox<Parcel>& mailbox_;
  unsigned index_;
  unsigned workers_;
  std::size_t resource_types_;
  std::uint64_t last_container_;
  bool holds_offers_ = false;
  std::vector<std::unique_ptr<NodeActor>> nodes_;  // By index / workers_.
  std::vector<Letter*> letters_;
  std::vector<Run> runs_;
  Shard shard_;
  Outbox outbox_;
  EventWriter events_;
  AppRouter apps_;
  OfferRouter offers_;
  alignas(64) std::atomic<bool> claimed_ = false;
};

}  // namespace allot
