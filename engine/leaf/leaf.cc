#include "engine/leaf/leaf.h"

namespace allot {

void Leaf::configure(QueueIndex index) {
  index_ = index;
  config_ = &tree().snapshot().policy->queue(index);
  lanes_.resize(tree().snapshot().partitions.size());
  for (PartitionIndex partition = 0; partition < lanes_.size(); ++partition) {
    lanes_[partition].level = &tree().level(index, partition);
    lanes_[partition].level->leaf = this;
  }
  users_.configure(index);
  order_.configure(*config_, lanes_.size(), apps_);
  gate_.configure(index);
  activate_waiting();
  if (gate_.active_apps() > 0) users_.recount_contenders();
  reopen();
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
