#include "stress/run/shrink.h"

#include <algorithm>

namespace allot::stress {
namespace {

// Cuts runs of `items`, long ones first, and puts back each without which the failure goes away.
template <class Item>
bool cut(std::vector<Item>& items, std::size_t keep_first, const std::function<bool()>& fails) {
  const std::size_t before = items.size();
  for (std::size_t length = items.size(); length > 0; length /= 2) {
    for (std::size_t end = items.size(); end > keep_first;) {
      const std::size_t begin = end - std::min(length, end - keep_first);
      std::vector<Item> whole = items;
      items.erase(items.begin() + begin, items.begin() + end);
      if (!fails()) items = std::move(whole);
      end = begin;
    }
  }
  return items.size() < before;
}

}  // namespace

Plan shrink(Plan plan, const std::function<bool(const Plan&)>& fails) {
  const std::function<bool()> still_fails = [&] { return fails(plan); };
  for (bool smaller = true; smaller;) {
    // The first phase stays, if only empty: recovery ends with it.
    smaller = cut(plan.phases, 1, still_fails);
    for (Phase& phase : plan.phases) smaller |= cut(phase, 0, still_fails);
    const unsigned workers = plan.options.workers;
    plan.options.workers = 1;
    while (plan.options.workers < workers && !still_fails()) ++plan.options.workers;
    smaller |= plan.options.workers < workers;
  }
  return plan;
}

}  // namespace allot::stress
