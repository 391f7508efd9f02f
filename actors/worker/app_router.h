#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/any_invocable.h>

#include <cstdint>
#include <vector>

#include "actors/messages.h"
#include "actors/outbox.h"
#include "engine/shard.h"

namespace allot {

using AppErrand = absl::AnyInvocable<void(Worker&, App&)>;

// Gets messages to applications, which move between workers. Only its worker may call it.
class AppRouter {
 public:
  AppRouter(Worker& worker, unsigned index, Shard& shard, Outbox& outbox)
      : worker_(worker), index_(index), shard_(shard), outbox_(outbox) {}

  // Returns the bit of the worker that it was sent on to, if it was. Otherwise it waits for flush().
  std::uint64_t release(Release release) {
    const unsigned home = release.app->facts.home.load(std::memory_order_relaxed);
    if (home == index_) {
      prefetch(&release.app->leaf);
      due_.push_back(release);
    } else if (destination(home) == index_) [[unlikely]] {
      park_release(release);
    } else {
      outbox_.to(destination(home)).releases.push_back(release);
      return std::uint64_t{1} << destination(home);
    }
    return 0;
  }

  // Counts the releases so far. Due before anything else touches an application.
  void flush() {
    if (due_.empty()) return;
    shard_.release(due_);
    due_.clear();
  }

  // Runs `errand` wherever the application is. The application may have left its leaf for good by then.
  void follow(AppPtr app, AppErrand errand);
  // Runs `errand` once the application is here. Admission sends each call to where the calls before it
  // will have taken the application, so calls keep their order across a move.
  void await(AppPtr app, AppErrand errand);

  // Hands over an application that is off the books. `arrive` runs first at the other end.
  void send(AppPtr app, unsigned worker, AppErrand arrive);
  void receive(const AppPtr& app, AppErrand arrive);

 private:
  static unsigned destination(unsigned home) { return home & ~AppFacts::kInTransit; }
  void park_release(Release release);

  Worker& worker_;
  unsigned index_;
  Shard& shard_;
  Outbox& outbox_;
  std::vector<Release> due_;
  absl::flat_hash_map<const App*, std::vector<Errand>> parked_;
};

}  // namespace allot
