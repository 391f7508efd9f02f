#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "actors/messages.h"
#include "actors/node/node_id.h"
#include "actors/runtime/executor.h"
#include "actors/runtime/mailbox.h"
#include "actors/runtime/stream.h"
#include "allot/requests.h"
#include "engine/cluster/snapshot.h"

namespace allot {

using Letter = Mailbox<Parcel>::Letter;

// Offers sent to a worker whose turn for them has not ended. Relaxed: measures that guard no memory.
struct OfferCounts {
  std::atomic<std::int64_t> all = 0;
  std::atomic<std::int64_t> to_gain = 0;
};

// All that the host's threads and the workers have in common. Any thread may call anything.
class Hub {
 public:
  Hub(const Options& options, PolicyPtr policy);

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] unsigned workers() const { return options_.workers; }
  [[nodiscard]] unsigned worker_of(NodeId node) const { return index_of(node) % workers(); }
  Executor& executor() { return executor_; }
  Mailbox<Parcel>& mailbox(unsigned worker) { return inboxes_[worker].mailbox; }
  Stream& stream(unsigned stream) { return streams_[stream]; }

  OfferCounts& offers_at(unsigned worker) { return inboxes_[worker].offers; }

  // `busy` if the stream is at its backlog.
  Status check_stream(unsigned stream) const;

  void post(unsigned worker, Letter* letter) {
    letter->posted_at = now();
    add_pending(1);
    mailbox(worker).post(letter);
    executor_.wake(worker);
  }
  void post(unsigned worker, Errand errand);

  // Letters that have not been handled to the end, their consequences posted. A change releases and
  // pending() acquires, so whoever reads 0 sees all that was done.
  void add_pending(std::int64_t change) { pending_.fetch_add(change, std::memory_order_release); }
  [[nodiscard]] std::int64_t pending() const { return pending_.load(std::memory_order_acquire); }

  // Lends the calling thread until `done`.
  void help_until(absl::FunctionRef<bool()> done);
  void help_until_at_rest() {
    help_until([this] { return pending() == 0; });
  }

  // Replaces the snapshot with a changed copy, and has every worker adopt it.
  void change_cluster(absl::FunctionRef<void(ClusterState&)> change);
  [[nodiscard]] SnapshotPtr snapshot() const;
  // Relaxed: a letter posted after a change orders it for whoever reads that letter, and snapshot() locks.
  [[nodiscard]] bool is_latest(const Snapshot& snapshot) const {
    return latest_.load(std::memory_order_relaxed) == &snapshot;
  }

  // Relaxed, for the same reason. Only admission sets it.
  [[nodiscard]] Duration now() const { return Duration(now_.load(std::memory_order_relaxed)); }
  void set_time(Duration now) { now_.store(now.count(), std::memory_order_relaxed); }

 private:
  struct Inbox {
    Mailbox<Parcel> mailbox;
    OfferCounts offers;
  };

  Options options_;
  std::vector<Inbox> inboxes_;
  std::vector<Stream> streams_;
  std::atomic<const Snapshot*> latest_;
  std::atomic<std::int64_t> now_ = 0;
  Executor executor_;
  alignas(64) std::atomic<std::int64_t> pending_ = 0;
  alignas(64) mutable std::mutex snapshot_mutex_;
  SnapshotPtr snapshot_;
};

}  // namespace allot
