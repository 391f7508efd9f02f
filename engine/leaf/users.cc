#include "engine/leaf/users.h"

namespace allot {

void Users::configure(QueueIndex leaf) {
  const Snapshot& snapshot = tree_.snapshot();
  config_ = &snapshot.policy->queue(leaf);
  lanes_.resize(snapshot.partitions.size());
  for (PartitionIndex partition = 0; partition < lanes_.size(); ++partition) {
    lanes_[partition].terms = {tree_.calculator(), *config_, snapshot.shares().of(leaf, partition),
                               tree_.total(partition)};
  }
  active_weight_ = 0;
  users_.for_each([&](Slot, const auto& user) {
    configure(*user);
    if (user->asking_apps > 0) active_weight_ += user->weight;
  });
  sum_usage_ratios();
  limit_is_stale_ = true;
}

void Users::configure(User& user) const {
  const auto weight = config_->user_weights.find(user.name);
  user.weight = weight == config_->user_weights.end() ? 1 : weight->second;
  user.lanes.resize(lanes_.size());
}

void Users::sum_usage_ratios() {
  for (PartitionIndex partition = 0; partition < lanes_.size(); ++partition) {
    float sum = 0;
    users_.for_each([&](Slot, const auto& user) {
      UserLane& lane = user->lanes[partition];
      lane.usage_ratio = tree_.calculator().ratio(lane.used, tree_.total(partition));
      sum += lane.usage_ratio;
    });
    lanes_[partition].load.usage_ratio = sum;
    lanes_[partition].cached_for = 0;
  }
}

void Users::add(App& app) {
  auto known = by_name_.find(app.facts.user_name);
  if (known == by_name_.end()) {
    const Slot slot = users_.add(std::make_unique<User>());
    User& user = *users_[slot];
    user.slot = slot;
    user.name = app.facts.user_name;
    configure(user);
    known = by_name_.emplace(user.name, &user).first;
  }
  app.user = known->second;
  app.user_slot = app.user->apps.add(&app);
}

void Users::remove(App& app) {
  User& user = *std::exchange(app.user, nullptr);
  user.apps.remove(app.user_slot);
  if (!user.apps.empty()) return;
  by_name_.erase(user.name);
  users_.remove(user.slot);
}

void Users::set_asking(App& app, bool asking) {
  User& user = *app.user;
  if (app.makes_user_active == asking || (asking && user.active_apps == 0)) return;
  app.makes_user_active = asking;
  const int change = asking ? 1 : -1;
  user.asking_apps += change;
  if (user.asking_apps != (asking ? 1 : 0)) return;
  active_ += change;
  active_weight_ = active_ == 0 ? 0 : active_weight_ + (change * static_cast<double>(user.weight));
  for (PartitionIndex partition = 0; partition < lanes_.size(); ++partition) {
    lanes_[partition].load.active_used += user.lanes[partition].used * change;
    lanes_[partition].cached_for = 0;
  }
  limit_is_stale_ = true;
}

void Users::count_apps(User& user, int active, int waiting) {
  only_waiting_ -= user.only_waits() ? 1 : 0;
  user.active_apps += active;
  user.waiting_apps += waiting;
  only_waiting_ += user.only_waits() ? 1 : 0;
}

}  // namespace allot
