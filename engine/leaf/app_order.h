#pragma once

#include <absl/container/inlined_vector.h>

#include <vector>

#include "engine/leaf/users.h"

namespace allot {

inline constexpr AppKey kNoApp = MinTree<AppKey>::kNone;
inline constexpr int kAppSlotBits = 24;

// The order in which a leaf's applications get offers: for each partition a tournament of users, each of
// which enters its best application. So a user at its limit is passed over in one step.
//
// From the top, a key holds the priority or the memory in use, the id, and the slot in the leaf.
class AppOrdering {
 public:
  void configure(const QueueConfig& leaf, std::size_t partitions, const SlotPool<AppPtr>& apps);

  [[nodiscard]] AppKey first(PartitionIndex partition) const { return users_[partition].top(); }
  static Slot slot_of(AppKey key) { return static_cast<Slot>(key) & ((1U << kAppSlotBits) - 1); }

  // After its state or priority has changed.
  void place(App& app);
  // After it has begun or ceased to ask in a partition, or to undo a pass_over().
  void post(App& app, PartitionIndex partition) {
    enter(app, partition, app.state == AppState::active && app.asks_in(partition) ? app.key : kNoApp);
  }
  void post(const User& user, PartitionIndex partition) {
    users_[partition].set(user.slot, user.lanes[partition].candidates.top());
  }
  void pass_over(App& app, PartitionIndex partition) { enter(app, partition, kNoApp); }
  void pass_over(const User& user, PartitionIndex partition) { users_[partition].set(user.slot, kNoApp); }

  // The new keys wait for the next offer: many releases then cost one update.
  void usage_changed(App& app) {
    if (!fair_ || app.key_is_stale) return;
    app.key_is_stale = true;
    stale_.push_back(&app);
  }
  void demand_changed(App& app) {
    if (size_based_) usage_changed(app);
  }
  void refresh() {
    for (App* app : stale_) {
      app->key_is_stale = false;
      place(*app);
    }
    stale_.clear();
  }
  void forget(App& app);

 private:
  void enter(App& app, PartitionIndex partition, AppKey key) {
    app.user->lanes[partition].candidates.set(app.user_slot, key);
    post(*app.user, partition);
  }

  [[nodiscard]] std::uint64_t rank(const App& app) const;

  bool fair_ = false;
  bool size_based_ = false;
  std::vector<App*> stale_;
  absl::InlinedVector<MinTree<AppKey>, 1> users_;  // By partition.
};

}  // namespace allot
