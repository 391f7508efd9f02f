#include "engine/ledger/lease.h"

namespace allot {
namespace {

constexpr std::int64_t kGrantsInStock = 64;
// Stock is taken only while this much stays free, so that it seldom makes another worker decline.
constexpr std::int64_t kGrantsLeftFree = 4 * kGrantsInStock;

}  // namespace

void Lease::settle() {
  account_->adjust(owed_ - stock_, lanes_);
  owed_ = stock_ = {};
  stocked_ = false;
}

bool Lease::restock(const Resources& amount, const Resources& maximum, bool may_stock) {
  settle();
  const bool small =
      fits_every_lane(amount, map_lanes<kMaxResourceTypes>([](auto) { return kMaxAmount >> 8; }));
  if (may_stock && small &&
      account_->claim(amount * kGrantsInStock, maximum - amount * kGrantsLeftFree, lanes_)) {
    stock_ = amount * kGrantsInStock;
    stocked_ = true;
    return true;
  }
  if (!account_->claim(amount, maximum, lanes_)) return false;
  stock_ = amount;
  return true;
}

}  // namespace allot
