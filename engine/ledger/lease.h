#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "engine/ledger/account.h"
#include "engine/resources/calculator.h"

namespace allot {

// One worker's dealings with an Account. Far from the maximum it claims room for many grants at once, so
// that the shared cache line is written about once a turn. Only that worker may call it.
class Lease {
 public:
  Lease(std::shared_ptr<Account> account, std::size_t lanes) : account_(std::move(account)), lanes_(lanes) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() = default;

  // Secures `amount` for a charge that follows. If none follows, settle() gives it back.
  // `may_stock` is false when `maximum` is not the one that other grants are held to.
  template <std::size_t N>
  bool secure(const Calculator& calculator, const Amount<N>& amount, const Resources& maximum,
              bool may_stock) {
    if (!stocked_ || !calculator.fits(amount, stock_.as<N>())) [[unlikely]] {
      if (!restock(amount.template as<kMaxResourceTypes>(), maximum, may_stock)) return false;
    }
    stock_ -= amount;
    owed_ -= amount;
    return true;
  }

  // Every change of usage, secured or not, of either sign.
  template <std::size_t N>
  void record(const Amount<N>& change) {
    owed_ += change;
  }

  // Makes the account exact as far as this worker goes. Due before a turn ends.
  void settle();

  [[nodiscard]] const Account& account() const { return *account_; }
  [[nodiscard]] std::size_t lanes() const { return lanes_; }

 private:
  bool restock(const Resources& amount, const Resources& maximum, bool may_stock);

  std::shared_ptr<Account> account_;
  std::size_t lanes_;
  bool stocked_ = false;  // The stock was claimed under the queue's own maximum.
  Resources stock_;       // Claimed and not used.
  Resources owed_;        // Used and not claimed.
};

}  // namespace allot
