#include "engine/leaf/leaf.h"

#include <algorithm>

namespace allot {

void Leaf::configure(QueueIndex index, bool upheaval) {
  index_ = index;
  config_ = &tree().snapshot().policy->queue(index);
  splits_order_ = config_->app_order == AppOrder::fifo_with_partitions;
  const std::vector<std::string>& ordered = config_->ordered_labels;
  lanes_.resize(tree().snapshot().partitions.size());
  for (PartitionIndex partition = 0; partition < lanes_.size(); ++partition) {
    lanes_[partition].level = &tree().level(index, partition);
    lanes_[partition].level->leaf = this;
    const bool apart =
        std::ranges::find(ordered, tree().snapshot().partitions[partition].label) != ordered.end();
    lanes_[partition].order = apart ? partition : kDefaultPartition;
  }
  users_.configure(index);
  order_.configure(*config_, lanes_.size(), apps_);
  if (gate_.configure(index, upheaval)) {
    activate_waiting();
    if (gate_.active_apps() > 0) users_.recount_contenders();
  }
  reopen();
}

bool Leaf::any_ordered_with(PartitionIndex partition) const {
  bool found = false;
  apps_.for_each([&](Slot, const AppPtr& app) {
    found = found || (app->state == AppState::active && orders_together(*app, partition));
  });
  return found;
}

void Leaf::reopen() {
  tired_ = false;
  const bool unlabelled = lanes_[kDefaultPartition].open_asks > 0;
  for (Lane& lane : lanes_) {
    lane.idle_visits = {};
    context_.tree.set_open(*lane.level, Pass::own, lane.open_asks > 0);
    context_.tree.set_open(*lane.level, Pass::borrow, unlabelled);
  }
}

void Leaf::tire(PartitionIndex partition, Pass pass, int patience) {
  tired_ = true;
  Lane& lane = lanes_[partition];
  if (++lane.idle_visits[static_cast<std::size_t>(pass)] >= patience)
    context_.tree.set_open(*lane.level, pass, false);
}

}  // namespace allot
