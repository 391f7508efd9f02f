#pragma once

#include <map>
#include <queue>
#include <utility>
#include <vector>

namespace allot {

// Items that wait in one order for a limit to let them through. If the first of a group is held, so are
// the rest of it, which makes a round cost the number of groups and not the number of items.
template <class Group, class Order, class Item>
class WaitingLine {
 public:
  void add(const Group& group, const Order& order, Item item) {
    groups_[group].emplace(order, std::move(item));
  }

  void remove(const Group& group, const Order& order) {
    const auto found = groups_.find(group);
    found->second.erase(order);
    if (found->second.empty()) groups_.erase(found);
  }

  [[nodiscard]] bool empty() const { return groups_.empty(); }

  // Offers items in order to `admit`, and removes those that it takes. It must not change the line.
  template <class Admit>
  void let_through(Admit admit) {
    const auto later = [](Position left, Position right) {
      return right->second.begin()->first < left->second.begin()->first;
    };
    std::priority_queue<Position, std::vector<Position>, decltype(later)> heads(later);
    for (auto group = groups_.begin(); group != groups_.end(); ++group) heads.push(group);
    while (!heads.empty()) {
      const auto group = heads.top();
      heads.pop();
      if (!admit(group->second.begin()->second)) continue;
      group->second.erase(group->second.begin());
      if (group->second.empty()) {
        groups_.erase(group);
      } else {
        heads.push(group);
      }
    }
  }

 private:
  using Groups = std::map<Group, std::map<Order, Item>>;
  using Position = typename Groups::iterator;

  Groups groups_;
};

}  // namespace allot
