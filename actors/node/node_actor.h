#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "actors/messages.h"
#include "actors/node/containers.h"
#include "allot/reports.h"
#include "engine/metrics/audit.h"

namespace allot {

// The only writer of one node: its free room, its containers and its side of a reservation. While its
// offer is out, everything else for it waits, in order. It serves whichever node has its index at the
// time. Only its worker may call it.
class alignas(64) NodeActor {
 public:
  // Heartbeats: node_actor.cc.
  void handle(Worker& worker, const NodeOrder& order);
  // Runs `errand` now, or once the offer is back.
  void when_free(Worker& worker, Errand errand);
  // Takes its offer back.
  void conclude(Worker& worker, Offer& offer);

  // Changes, for errands: node_changes.cc.
  // Joins, or takes on a new size, label or drain flag.
  void become(Worker& worker, std::shared_ptr<const NodeFacts> facts);
  void leave(Worker& worker, bool expired);
  // Takes over a container from before a restart.
  void adopt(Worker& worker, ContainerId id, const Grant& grant);
  void end_recovery() { early_orders_ = {}; }
  void stop_unclaimed(Worker& worker, Duration granted_by);

  void prefetch_books() const {
    prefetch(facts_.get(), 2);
    containers_.prefetch_some();
  }
  [[nodiscard]] const Containers& containers() const { return containers_; }
  [[nodiscard]] NodeId id() const { return id_; }
  [[nodiscard]] bool silent_since(Duration time) const { return !lent_ && last_heartbeat_ <= time; }
  [[nodiscard]] NodeReport report(const Snapshot& snapshot) const;
  // Holds its containers against their applications' records. Every worker must be at rest.
  Status audit(NodeTally& tally);

 private:
  struct Deferred {
    NodeOrder order;
    Errand errand;  // If set, instead of the order.
  };

  void obey(Worker& worker, const NodeOrder& order);
  void obey_rare(Worker& worker, const NodeOrder& order);
  void catch_up(Worker& worker);
  void make_offer(Worker& worker);
  void end_heartbeat(Worker& worker) const;
  Container& start(Worker& worker, ContainerId id, const Grant& grant);
  void end(Worker& worker, Container& container, EndReason reason);
  void stop(Worker& worker, Container& container, EndReason reason) const;
  void hand_back(Worker& worker, Container& container);
  void sweep(Worker& worker);
  void note_unknown(Worker& worker, const NodeOrder& order);
  void set_reservation(Worker& worker, NodeReservation reservation);
  void give_up_reservation(Worker& worker);
  void relabel(Worker& worker, const Container& container) const;
  Event& emit(Worker& worker, EventKind kind) const;
  Event& emit(Worker& worker, EventKind kind, const Container& container) const;

  NodeId id_;  // 0 while no node has this index.
  std::uint64_t tag_ = 0;
  bool lent_ = false;
  bool catching_up_ = false;
  std::uint32_t relabels_ = 0;
  Containers containers_;
  std::uint64_t released_at_ = 0;  // The other workers that have releases from the current heartbeat.
  Duration last_heartbeat_{};
  std::shared_ptr<const NodeFacts> facts_;
  std::vector<Deferred> deferred_;
  std::uint64_t reservations_made_ = 0;
  NodeReservation reservation_;
  std::size_t next_deferred_ = 0;
  Resources free_;                       // Below zero if the node has shrunk under its containers.
  std::vector<NodeOrder> early_orders_;  // About containers that recovery has not adopted yet.
};

}  // namespace allot
