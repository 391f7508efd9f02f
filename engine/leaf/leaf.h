#pragma once

#include <absl/container/inlined_vector.h>

#include <array>
#include <cstdint>
#include <vector>

#include "engine/leaf/app_order.h"
#include "engine/leaf/master_gate.h"
#include "engine/leaf/users.h"
#include "engine/support/prefetch.h"

namespace allot {

// What leaves have decided that someone else must be told.
struct Effects {
  struct Cancel {
    NodeId node;
    std::uint64_t reservation = 0;
  };

  std::vector<Cancel> cancels;
  std::vector<AppPtr> activated;
};

// What all the leaves of one worker have in common.
struct LeafContext {
  QueueTree tree;
  Effects effects;
  Duration now{};
};

// A leaf queue: its applications, users, asks and reservations. Only its worker may call it.
class alignas(64) Leaf {
 public:
  explicit Leaf(LeafContext& context)
      : context_(context), users_(context.tree), gate_(context.tree, users_) {}
  Leaf(const Leaf&) = delete;
  Leaf& operator=(const Leaf&) = delete;
  ~Leaf() = default;

  // After the tree has adopted a snapshot. `upheaval` is false if that only brings or takes created queues.
  void configure(QueueIndex index, bool upheaval);

  // Applications: leaf_apps.cc.
  // Takes it onto the books, parked, with whatever it holds and asks.
  void join(const AppPtr& app);
  // Past the parallel limits, on to the AM limit.
  void start(App& app);
  void start_regardless(App& app);
  void set_priority(App& app, int priority);
  // Ends an attempt: drops its asks and reservations, and parks or finishes it.
  void withdraw(App& app, AppState state);
  void restart(App& app);
  // After a move, once it has had its chance to be activated.
  void resume_asking(App& app);
  // For a finished application. It is gone at once, or with its last container.
  void retire(App& app);
  // Takes it off the books, with whatever it holds and asks.
  AppPtr leave(App& app);

  // Asks: leaf_asks.cc.
  void edit_ask(App& app, const AskEdit& edit);
  void ask_for_master(App& app);

  // Containers and reservations: leaf_books.cc.
  template <std::size_t N>
  Slot hold(App& app, const Resources& size, const NodeFacts& node) {
    charge(app, node.partition, size.as<N>());
    order_.usage_changed(app);
    return record(app, size, node);
  }
  template <std::size_t N>
  void release(App& app, Slot slot) {
    const Holding holding = app.holdings.remove(slot);
    app.allocated_memory -= (*holding.size)[kMemory];
    --app.user->lanes[holding.partition].containers;
    charge(app, holding.partition, Amount<N>{} - holding.size->as<N>());
    order_.usage_changed(app);
    if (app.state == AppState::retired && app.holdings.empty()) [[unlikely]]
      leave(app);
  }
  void serve(App& app, Ask& ask, const NodeFacts& node, Locality locality) {
    ask.waiting_since = context_.now;
    app.pending_memory -= static_cast<double>((*ask.size)[kMemory]);
    if (locality == Locality::off_switch) {
      --ask.count;
    } else {
      ask.serve(node, locality);
    }
    if (ask.count == 0) [[unlikely]]
      close(app, ask);
  }
  void master_granted(App& app, Slot slot);
  Slot reserve(App& app, Ask& ask, const NodeFacts& node, std::uint64_t id);
  // Turns a reservation into a container, with no change of usage.
  Slot fulfil(App& app, Slot reservation);
  void unreserve(App& app, Slot reservation);
  // Unreserves, and has the node told.
  void cancel(App& app, Slot reservation);
  void relabel(App& app, Slot holding, PartitionIndex partition);

  // After a visit that had no effect and would have none again. The leaf closes at the `patience`-th such,
  // until something in it changes.
  void tire(PartitionIndex partition, Pass pass, int patience);

  // Under fifo-with-partitions, a label with an order of its own is only for the applications that were
  // submitted to it, and they are offered nothing else.
  [[nodiscard]] bool orders_together(const App& app, PartitionIndex partition) const {
    return !splits_order_ || lanes_[app.facts.submitted_to].order == lanes_[partition].order;
  }

  [[nodiscard]] bool has_active_apps_for(PartitionIndex partition) const {
    return splits_order_ ? any_ordered_with(partition) : gate_.active_apps() > 0;
  }

  void prefetch_books() const {
    prefetch(this, 3);
    prefetch(&users_, 2);
  }

  [[nodiscard]] QueueIndex index() const { return index_; }
  [[nodiscard]] const QueueConfig& config() const { return *config_; }
  [[nodiscard]] const QueueTree& tree() const { return context_.tree; }
  [[nodiscard]] Level& level(PartitionIndex partition) const { return *lanes_[partition].level; }
  [[nodiscard]] std::int64_t open_asks(PartitionIndex partition) const { return lanes_[partition].open_asks; }
  [[nodiscard]] std::int64_t reservations() const { return reservations_; }
  [[nodiscard]] const SlotPool<AppPtr>& apps() const { return apps_; }
  [[nodiscard]] const Users& users() const { return users_; }
  [[nodiscard]] const MasterGate& gate() const { return gate_; }
  Users& users() { return users_; }
  MasterGate& gate() { return gate_; }
  AppOrdering& order() { return order_; }

 private:
  struct Lane {
    Level* level = nullptr;
    std::int64_t open_asks = 0;
    PartitionIndex order = kDefaultPartition;  // The partition whose order of applications it uses.
    std::array<int, 2> idle_visits{};          // By pass.
  };

  template <std::size_t N>
  void charge(App& app, PartitionIndex partition, const Amount<N>& change) {
    users_.charge(*app.user, partition, change);
    context_.tree.charge(level(partition), change);
    if (tired_) reopen();
  }

  static Slot record(App& app, const Resources& size, const NodeFacts& node) {
    app.allocated_memory += size[kMemory];
    ++app.user->lanes[node.partition].containers;
    return app.holdings.add({&size, node.id, node.partition, ++app.last_serial});
  }

  [[nodiscard]] bool any_ordered_with(PartitionIndex partition) const;
  void reopen();
  void activate_waiting();
  void set_state(App& app, AppState state);
  void count_open(App& app, PartitionIndex partition, int change);
  void close(App& app, Ask& ask);
  void shelve(App& app, Ask& ask);
  void count_reserved(App& app, const Reservation& reservation, int change);
  Reservation take_reservation(App& app, Slot slot);
  void count_holdings(App& app, int change);

  LeafContext& context_;
  bool tired_ = false;
  bool splits_order_ = false;
  QueueIndex index_ = kNoQueue;
  absl::InlinedVector<Lane, 1> lanes_;  // By partition.
  SlotPool<AppPtr> apps_;
  std::int64_t reservations_ = 0;
  AppOrdering order_;
  Users users_;
  MasterGate gate_;
  const QueueConfig* config_ = nullptr;
};

}  // namespace allot
