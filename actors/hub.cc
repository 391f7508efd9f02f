#include "actors/hub.h"

#include <memory>
#include <utility>

#include "actors/runtime/backoff.h"
#include "engine/support/errors.h"

namespace allot {

Hub::Hub(const Options& options, PolicyPtr policy)
    : options_(options),
      inboxes_(options.workers),
      streams_(options.streams),
      executor_(options.threads, options.seed) {
  auto layout = make_layout(*policy, 1, options.workers, nullptr);
  snapshot_ = std::make_shared<Snapshot>(
      ClusterState{std::move(policy), std::move(layout), {Partition{}}, 0, options.recovering});
  latest_.store(snapshot_.get(), std::memory_order_relaxed);
}

void Hub::post(unsigned worker, Errand errand) {
  Letter* letter = mailbox(worker).blank();
  letter->errands.push_back(std::move(errand));
  post(worker, letter);
}

Status Hub::check_stream(unsigned stream) const {
  if (std::cmp_less(streams_[stream].load(), options_.backlog)) return {};
  return fail(ErrorCode::busy, "stream {} is at its backlog of {} heartbeats and events", stream,
              options_.backlog);
}

void Hub::help_until(absl::FunctionRef<bool()> done) {
  for (Backoff backoff; !done();) {
    if (executor_.work()) {
      backoff.reset();
    } else {
      backoff.pause();
    }
  }
}

void Hub::change_cluster(absl::FunctionRef<void(ClusterState&)> change) {
  {
    const std::lock_guard lock(snapshot_mutex_);
    ClusterState state = static_cast<const ClusterState&>(*snapshot_);
    change(state);
    if (state.policy == snapshot_->policy || state.policy->settings != snapshot_->policy->settings)
      ++state.upheavals;
    if (state.policy != snapshot_->policy || state.partitions.size() != state.layout->partitions) {
      state.layout = make_layout(*state.policy, state.partitions.size(), workers(), state.layout.get());
    }
    snapshot_ = std::make_shared<Snapshot>(std::move(state));
    latest_.store(snapshot_.get(), std::memory_order_relaxed);
  }
  for (unsigned worker = 0; worker < workers(); ++worker) post(worker, mailbox(worker).blank());
}

SnapshotPtr Hub::snapshot() const {
  const std::lock_guard lock(snapshot_mutex_);
  return snapshot_;
}

}  // namespace allot
