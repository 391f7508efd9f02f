#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "allot/events.h"
#include "engine/placement/offer.h"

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
  Container& add(const Container& container) {
    if (all_.size() > 2 * live_)
      std::erase_if(all_, [](const Container& old) { return old.grant.app == nullptr; });
    ++live_;
    if (all_.empty() || all_.back().id < container.id) return all_.emplace_back(container);
    return *all_.insert(position(container.id), container);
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
