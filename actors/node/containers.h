#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "allot/events.h"
#include "engine/placement/offer.h"
#include "engine/support/prefetch.h"

namespace allot {

struct Container {
  ContainerId id;
  Grant grant;  // Its `app` is null once it has ended.
  Duration granted_at{};
  EndReason stopping = EndReason::none;
  bool launched = false;
  bool listed = false;
};

// A node's containers, by id. An ended one leaves a gap until there are as many gaps as containers.
class Containers {
 public:
  Container& add(ContainerId id, const Grant& grant, Duration now) {
    if (live_ == 0) all_.clear();
    if (all_.size() > 2 * live_)
      std::erase_if(all_, [](const Container& old) { return old.grant.app == nullptr; });
    ++live_;
    Container& container =
        all_.empty() || all_.back().id < id ? all_.emplace_back() : *all_.emplace(position(id));
    container.id = id;
    container.grant = grant;
    container.granted_at = now;
    return container;
  }

  void prefetch_some() const { prefetch(all_.data(), std::min<std::size_t>(all_.size(), 8)); }
  void prefetch_apps() const {
    for (const Container& container : std::span(all_).first(std::min<std::size_t>(all_.size(), 8))) {
      if (container.grant.app != nullptr) prefetch(&container.grant.app->facts);
    }
  }

  // Null if there is none.
  Container* find(ContainerId id) {
    // Hosts mostly report containers in the order of their grants.
    if (next_ >= all_.size() || all_[next_].id != id) next_ = position(id) - all_.begin();
    if (next_ == all_.size() || all_[next_].id != id || all_[next_].grant.app == nullptr) return nullptr;
    return &all_[next_++];
  }

  void remove(Container& container) {
    container.grant.app = nullptr;
    --live_;
    if (live_ == 0) next_ = 0;
  }

  // `visit` may remove the container.
  template <class Visit>
  void for_each(Visit visit) {
    for (Container& container : all_) {
      if (container.grant.app != nullptr) visit(container);
    }
  }

  [[nodiscard]] std::size_t size() const { return live_; }

 private:
  std::vector<Container>::iterator position(ContainerId id) {
    return std::ranges::lower_bound(all_, id, {}, &Container::id);
  }

  std::vector<Container> all_;
  std::size_t live_ = 0;
  std::size_t next_ = 0;
};

}  // namespace allot
