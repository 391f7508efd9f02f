#pragma once

#include <absl/container/inlined_vector.h>

#include <vector>

#include "engine/leaf/users.h"

namespace allot {

inline constexpr AppKey kNoApp = MinTree<AppKey>::kNone;
inline constexpr int kAppSlotBits = 24;

// The order in which a leaf's applications get offers: for each partition a tournament of users, each of
// which enters its best application. So a user at its limit is passed over in one step. One that declines
// is likely to decline the next node too, so it is set aside in a sorted list until its key changes.
//
// From the top, a key holds the priority or the memory in use, the id, and the slot in the leaf.
class AppOrdering {
 public:
  struct Entry {
    AppKey key = 0;
    App* app = nullptr;
    const void* first_ask = nullptr;  // Only a hint for prefetching: it may be gone.
  };

  void configure(const QueueConfig& leaf, std::size_t partitions, const SlotPool<AppPtr>& apps);

  // The best in the tournament. Those set aside, which are in order, may come before it.
  [[nodiscard]] AppKey first(PartitionIndex partition) const { return lanes_[partition].users.top(); }
  [[nodiscard]] const std::vector<Entry>& aside(PartitionIndex partition) const {
    return lanes_[partition].aside;
  }
  static Slot slot_of(AppKey key) { return static_cast<Slot>(key) & ((1U << kAppSlotBits) - 1); }

  // After its state or priority has changed.
  void place(App& app);
  // Back into the tournament, or out of the order if it does not ask there.
  void post(App& app, PartitionIndex partition) {
    if (app.times_aside > 0) [[unlikely]]
      take_back(app, partition);
    enter(app, partition, app.state == AppState::active && app.asks_in(partition) ? app.key : kNoApp);
  }
  void set_aside(App& app, PartitionIndex partition, std::size_t position);

  // For the length of a visit, which then posts the user again.
  void pass_over(const User& user, PartitionIndex partition) {
    lanes_[partition].users.set(user.slot, kNoApp);
  }
  void post(const User& user, PartitionIndex partition) {
    lanes_[partition].users.set(user.slot, user.lanes[partition].candidates.top());
  }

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
  struct Lane {
    MinTree<AppKey> users;
    std::vector<Entry> aside;
  };

  void take_back(App& app, PartitionIndex partition);
  void enter(App& app, PartitionIndex partition, AppKey key) {
    app.user->lanes[partition].candidates.set(app.user_slot, key);
    post(*app.user, partition);
  }

  [[nodiscard]] std::uint64_t rank(const App& app) const;

  bool fair_ = false;
  bool size_based_ = false;
  std::vector<App*> stale_;
  absl::InlinedVector<Lane, 1> lanes_;  // By partition.
};

}  // namespace allot
