#include "engine/ledger/account.h"

#include "engine/support/step_hook.h"

namespace allot {

bool Account::claim(const Resources& amount, const Resources& maximum, std::size_t lanes) {
  // An ordinary refusal writes nothing.
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    if (claimed_[lane].load(std::memory_order_relaxed) + amount[lane] > maximum[lane]) return false;
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    if (!claim_lane(lane, amount[lane], maximum[lane])) {
      adjust(Resources{} - amount, lane);
      return false;
    }
    at_step(Step::lane_claimed);
  }
  return true;
}

bool Account::claim_lane(std::size_t lane, std::int64_t amount, std::int64_t maximum) {
  if (amount == 0) return true;
  std::int64_t seen = claimed_[lane].load(std::memory_order_relaxed);
  while (seen + amount <= maximum) {
    at_step(Step::lane_read);
    if (claimed_[lane].compare_exchange_weak(seen, seen + amount, std::memory_order_relaxed)) return true;
  }
  return false;
}

void Account::adjust(const Resources& amount, std::size_t lanes) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    if (amount[lane] != 0) claimed_[lane].fetch_add(amount[lane], std::memory_order_relaxed);
    at_step(Step::lane_adjusted);
  }
}

Resources Account::claimed(std::size_t lanes) const {
  Resources amount;
  for (std::size_t lane = 0; lane < lanes; ++lane)
    amount[lane] = claimed_[lane].load(std::memory_order_relaxed);
  return amount;
}

}  // namespace allot
