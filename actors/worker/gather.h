#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <iterator>
#include <vector>

#include "actors/worker/worker.h"

namespace allot {

// Lets a host's thread wait for errands that it has sent, lending itself meanwhile.
class Countdown {
 public:
  explicit Countdown(std::size_t errands) : left_(errands) {}

  // An errand's last use of anything that the waiter owns. Release: pairs with the acquire in wait().
  void arrive() { left_.fetch_sub(1, std::memory_order_release); }
  void wait(Hub& hub) const {
    hub.help_until([this] { return left_.load(std::memory_order_acquire) == 0; });
  }

 private:
  std::atomic<std::size_t> left_;
};

// Has each worker `read` its part between two letters, and joins the parts. Not for a worker to call.
template <class Item>
std::vector<Item> gather(Hub& hub, absl::FunctionRef<void(Worker&, std::vector<Item>&)> read) {
  std::vector<std::vector<Item>> parts(hub.workers());
  Countdown countdown(parts.size());
  for (unsigned index = 0; index < hub.workers(); ++index) {
    hub.post(index, [&, index](Worker& worker) {
      read(worker, parts[index]);
      countdown.arrive();
    });
  }
  countdown.wait(hub);
  std::vector<Item> whole = std::move(parts.front());
  for (std::size_t part = 1; part < parts.size(); ++part)
    std::ranges::move(parts[part], std::back_inserter(whole));
  return whole;
}

}  // namespace allot
