#pragma once

#include <cstdint>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/leaf/users.h"
#include "engine/support/waiting_line.h"

namespace allot {

// Holds a leaf's applications back while their masters would take too much of the leaf or of their user.
class MasterGate {
 public:
  MasterGate(const QueueTree& tree, Users& users) : tree_(tree), users_(users) {}

  // False if it stays as it was: a queue that is created elsewhere does not move this leaf's AM limit.
  bool configure(QueueIndex leaf, bool upheaval);

  // The AM limit is a part of what the leaf could last have grown to, if that is above its guarantee.
  template <std::size_t N>
  void remember(const Amount<N>& inherited) {
    inherited_.assign(inherited);
  }

  // Moves an application between states, keeping the line and the AM usage in step.
  void set_state(App& app, AppState state);
  // Activates the waiting applications that now fit, and tells `activated` of each.
  void open(const std::function<void(App&)>& activated);
  void move_master(App& app, PartitionIndex partition);

  [[nodiscard]] int active_apps() const { return active_apps_; }
  [[nodiscard]] Resources limit(PartitionIndex partition) const;
  [[nodiscard]] const Resources& used(PartitionIndex partition) const { return used_[partition]; }

 private:
  using Group = std::tuple<Slot, PartitionIndex, std::uintptr_t>;  // The user, and where and what it charges.
  using Order = std::pair<std::int64_t, AppId>;

  static Group group_of(const App& app);
  static Order order_of(const App& app) { return {-std::int64_t{app.priority}, app.facts.id}; }

  void count(App& app, int change);
  [[nodiscard]] bool admits(const App& app) const;
  [[nodiscard]] Resources user_limit(const User& user, PartitionIndex partition,
                                     const Resources& leaf_limit) const;

  int active_apps_ = 0;
  QueueIndex leaf_ = kNoQueue;
  Resources inherited_;
  Resources guaranteed_;
  const QueueTree& tree_;
  Users& users_;
  std::vector<Resources> used_;  // By partition.
  WaitingLine<Group, Order, App*> line_;
};

}  // namespace allot
