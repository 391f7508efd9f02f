#include "engine/leaf/master_gate.h"

#include <algorithm>
#include <bit>

namespace allot {

bool MasterGate::configure(QueueIndex leaf, bool upheaval) {
  const Resources& guaranteed = tree_.snapshot().shares().of(leaf, kDefaultPartition).guaranteed;
  if (std::exchange(guaranteed_, guaranteed) == guaranteed && leaf == leaf_ && !upheaval) return false;
  leaf_ = leaf;
  used_.resize(tree_.snapshot().partitions.size());
  inherited_ = tree_.inherited_limit(tree_.level(leaf, kDefaultPartition));
  return true;
}

MasterGate::Group MasterGate::group_of(const App& app) {
  return {app.user->slot, app.master_partition, std::bit_cast<std::uintptr_t>(app.facts.master_size)};
}

void MasterGate::count(App& app, int change) {
  if (app.state == AppState::waiting) users_.count_apps(*app.user, 0, change);
  if (app.state != AppState::active) return;
  users_.count_apps(*app.user, change, 0);
  active_apps_ += change;
  used_[app.master_partition] += app.master_charge * change;
  app.user->lanes[app.master_partition].master_used += app.master_charge * change;
}

void MasterGate::set_state(App& app, AppState state) {
  if (app.state == AppState::waiting) line_.remove(group_of(app), order_of(app));
  count(app, -1);
  app.state = state;
  count(app, 1);
  if (state == AppState::waiting) line_.add(group_of(app), order_of(app), &app);
}

void MasterGate::move_master(App& app, PartitionIndex partition) {
  const AppState state = app.state;
  set_state(app, AppState::parked);
  app.master_partition = partition;
  set_state(app, state);
}

void MasterGate::open(const std::function<void(App&)>& activated) {
  if (line_.empty() || !tree_.calculator().any_positive(tree_.cluster_total())) return;
  line_.let_through([&](App* app) {
    if (!admits(*app)) return false;
    count(*app, -1);
    app->state = AppState::active;
    count(*app, 1);
    activated(*app);
    return true;
  });
}

bool MasterGate::admits(const App& app) const {
  const Calculator& calculator = tree_.calculator();
  const PartitionIndex partition = app.master_partition;
  // One may always start, or a small leaf could never run anything.
  if (active_apps_ == 0 || calculator.compare(tree_.cluster_total(), used_[partition], Resources{}) <= 0)
    return true;
  const Resources leaf_limit = limit(partition);
  return calculator.fits(used_[partition] + app.master_charge, leaf_limit) &&
         calculator.fits(app.user->lanes[partition].master_used + app.master_charge,
                         user_limit(*app.user, partition, leaf_limit));
}

Resources MasterGate::limit(PartitionIndex partition) const {
  const Calculator& calculator = tree_.calculator();
  const Share& share = tree_.snapshot().shares().of(leaf_, partition);
  const Resources reach =
      partition == kDefaultPartition
          ? calculator.min(tree_.cluster_total(), calculator.round_down(share.maximum), inherited_)
          : Resources{};
  return calculator.scale_and_round_up(calculator.fits(share.guaranteed, reach) ? reach : share.guaranteed,
                                       share.am_percent);
}

Resources MasterGate::user_limit(const User& user, PartitionIndex partition,
                                 const Resources& leaf_limit) const {
  const Calculator& calculator = tree_.calculator();
  const QueueConfig& leaf = tree_.snapshot().policy->queue(leaf_);
  const Share& share = tree_.snapshot().shares().of(leaf_, partition);
  const float even = 1.0F / static_cast<float>(std::max(users_.contenders(), 1));
  const float part = std::min(std::max(leaf.minimum_user_limit_percent / 100, even) * user.weight, 1.0F);
  const float by =
      leaf.user_limit_factor == -1 ? share.am_percent : share.am_percent * part * leaf.user_limit_factor;
  return calculator.min(tree_.cluster_total(), calculator.scale_and_round_up(share.guaranteed, by),
                        leaf_limit);
}

}  // namespace allot
