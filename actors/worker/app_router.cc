#include "actors/worker/app_router.h"

#include <utility>

#include "actors/worker/worker.h"

namespace allot {

void AppRouter::park_release(Release release) {
  parked_[release.app].emplace_back([release](Worker& worker) { worker.apps().release(release); });
}

void AppRouter::follow(AppPtr app, AppErrand errand) {
  const unsigned home = app->facts.home.load(std::memory_order_relaxed);
  if (home == index_) {
    flush();
    errand(worker_, *app);
    return;
  }
  std::vector<Errand>& later =
      destination(home) == index_ ? parked_[app.get()] : outbox_.to(destination(home)).errands;
  later.emplace_back([app = std::move(app), errand = std::move(errand)](Worker& worker) mutable {
    worker.apps().follow(std::move(app), std::move(errand));
  });
}

void AppRouter::await(AppPtr app, AppErrand errand) {
  if (app->facts.home.load(std::memory_order_relaxed) == index_) {
    flush();
    errand(worker_, *app);
    return;
  }
  std::vector<Errand>& later = parked_[app.get()];
  later.emplace_back([app = std::move(app), errand = std::move(errand)](Worker& worker) mutable {
    worker.apps().await(std::move(app), std::move(errand));
  });
}

void AppRouter::send(AppPtr app, unsigned worker, AppErrand arrive) {
  if (worker == index_) {
    arrive(worker_, *app);
    return;
  }
  app->facts.home.store(worker | AppFacts::kInTransit, std::memory_order_relaxed);
  outbox_.to(worker).errands.emplace_back(
      [app = std::move(app), arrive = std::move(arrive)](Worker& there) mutable {
        there.apps().receive(app, std::move(arrive));
      });
}

void AppRouter::receive(const AppPtr& app, AppErrand arrive) {
  flush();
  app->facts.home.store(index_, std::memory_order_relaxed);
  arrive(worker_, *app);
  if (auto parked = parked_.extract(app.get())) {
    for (Errand& errand : parked.mapped()) errand(worker_);
  }
}

}  // namespace allot
