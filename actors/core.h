#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "actors/admission/admission.h"
#include "actors/worker/worker.h"

namespace allot {

// What stands behind a Scheduler. Any thread may call anything but the destructor.
class Core {
 public:
  Core(const Options& options, PolicyPtr policy);
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;
  ~Core();

  Hub& hub() { return hub_; }
  Worker& worker(unsigned index) { return *workers_[index]; }
  [[nodiscard]] const ResourceTypes& types() const { return types_; }

  // Calls `call(admission)` under the admission lock, and posts what it sends.
  template <class Call>
  auto admit(Call call) {
    const std::lock_guard lock(admission_lock_);
    auto result = call(admission_);
    admission_.post();
    return result;
  }

  // The same for calls that add work, which get `busy` when too much is waiting.
  template <class Call>
  auto admit_unless_busy(Call call) -> decltype(admit(call)) {
    if (const Status room = check_backlog(); !room) return room.error();
    return admit(call);
  }

  // The same with all other calls held back, and nothing in flight when `call` begins.
  template <class Call>
  auto admit_at_rest(Call call) {
    const std::lock_guard lock(admission_lock_);
    paused_.store(true, std::memory_order_relaxed);
    hub_.help_until_at_rest();
    auto result = call(admission_);
    admission_.post();
    paused_.store(false, std::memory_order_relaxed);
    return result;
  }

  void wait_while_paused();
  Status check_backlog();
  Status heartbeat(std::span<const Heartbeat> beats);
  void order(std::span<const ContainerRef> containers, NodeOrder::Kind kind);
  std::size_t drain(std::vector<Event>& events, unsigned stream, std::chrono::microseconds wait);
  Status audit();

 private:
  [[nodiscard]] bool overloaded() const;
  [[nodiscard]] bool is_ours(NodeId node) const;
  Status check_heartbeats(std::span<const Heartbeat> beats);
  Status audit_claimed();

  Hub hub_;
  ResourceTypes types_;
  std::vector<std::unique_ptr<Worker>> workers_;
  // Relaxed: it only holds calls back so that the scheduler can come to rest. One that slips through
  // is waited for like any other letter.
  std::atomic<bool> paused_ = false;
  alignas(64) std::mutex admission_lock_;
  Admission admission_;
};

}  // namespace allot
