#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "engine/app/app.h"
#include "engine/leaf/user_limit.h"
#include "engine/support/min_tree.h"
#include "engine/tree/queue_tree.h"

namespace allot {

// One user in one leaf and partition.
struct UserLane {
  MinTree<AppKey> candidates;  // Its active applications that ask here, by their user slots.
  float usage_ratio = 0;
  std::int32_t containers = 0;
  Resources used;  // With what is reserved.
  Resources master_used;
};

struct alignas(64) User {
  Slot slot = 0;
  float weight = 1;
  std::int32_t asking_apps = 0;  // With any, the user is active, and shares the leaf with the other such.
  std::int32_t reservations = 0;
  SlotPool<App*> apps;
  absl::InlinedVector<UserLane, 1> lanes;  // By partition.
  std::int32_t active_apps = 0;
  std::int32_t waiting_apps = 0;

  std::string name;

  [[nodiscard]] bool only_waits() const { return waiting_apps > 0 && active_apps == 0; }
};

// A leaf's users, what they use, and the limit that follows.
class Users {
 public:
  explicit Users(const QueueTree& tree) : tree_(tree) {}

  void configure(QueueIndex leaf);
  void add(App& app);
  void remove(App& app);

  // Whether the application counts towards its user being active.
  void set_asking(App& app, bool asking);
  void count_apps(User& user, int active, int waiting);

  template <std::size_t N>
  void charge(User& user, PartitionIndex partition, const Amount<N>& change) {
    UserLane& lane = user.lanes[partition];
    UserLoad& load = lanes_[partition].load;
    lanes_[partition].cached_for = 0;
    lane.used += change;
    if (user.asking_apps > 0) load.active_used += change;
    const float ratio = tree_.calculator().ratio(lane.used.as<N>(), tree_.total(partition).as<N>());
    load.usage_ratio += ratio - lane.usage_ratio;
    lane.usage_ratio = ratio;
    limit_is_stale_ = true;
    // The running sum is a float, which would drift without bound.
    if (++changes_ == 0) [[unlikely]]
      sum_usage_ratios();
  }

  // For a user of weight 1.
  template <std::size_t N>
  [[nodiscard]] Amount<N> limit(PartitionIndex partition, Pass pass) const {
    const Lane& lane = lanes_[partition];
    const Amount<N> total = tree_.total(partition).as<N>();
    return user_limit(tree_.calculator(), lane.terms, lane.load, static_cast<float>(active_weight_), total,
                      pass == Pass::own ? lane.terms.most.as<N>() : total);
  }

  template <std::size_t N>
  Amount<N> cached_limit(PartitionIndex partition, Pass pass) {
    Lane& lane = lanes_[partition];
    if (std::exchange(lane.cached_for, bit_of(pass)) != bit_of(pass))
      lane.limit.assign(limit<N>(partition, pass));
    return lane.limit.as<N>();
  }

  // The users between whom the AM limit is divided. YARN recounts those that only wait when it next
  // needs a user limit that something has changed, and activation depends on that moment.
  [[nodiscard]] int contenders() const { return active_ + counted_only_waiting_; }
  void recount_contenders() {
    if (limit_is_stale_) counted_only_waiting_ = only_waiting_;
    limit_is_stale_ = false;
  }

  [[nodiscard]] const SlotPool<std::unique_ptr<User>>& all() const { return users_; }
  [[nodiscard]] const UserLoad& load(PartitionIndex partition) const { return lanes_[partition].load; }

 private:
  struct Lane {
    std::uint8_t cached_for = 0;  // The pass that `limit` holds for, if any.
    UserLoad load;
    Resources limit;
    UserLimitTerms terms;
  };

  void configure(User& user) const;
  void sum_usage_ratios();

  const QueueTree& tree_;

  double active_weight_ = 0;
  int active_ = 0;
  int only_waiting_ = 0;
  int counted_only_waiting_ = 0;
  std::uint16_t changes_ = 0;
  bool limit_is_stale_ = true;
  absl::InlinedVector<Lane, 1> lanes_;  // By partition.
  const QueueConfig* config_ = nullptr;
  SlotPool<std::unique_ptr<User>> users_;
  absl::flat_hash_map<std::string_view, User*> by_name_;
};

}  // namespace allot
