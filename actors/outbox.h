#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "actors/hub.h"

namespace allot {

// Gathers one parcel for each worker, to post them together. For one thread.
class Outbox {
 public:
  explicit Outbox(Hub& hub) : hub_(hub) {}  // NOLINT(*-member-init): `filled_` says which letters are set
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() = default;

  Parcel& to(unsigned worker) {
    if (((filled_ >> worker) & 1U) == 0) [[unlikely]] {
      letters_[worker] = hub_.mailbox(worker).blank();
      filled_ |= std::uint64_t{1} << worker;
    }
    return *letters_[worker];
  }
  Parcel& to(NodeId node) { return to(hub_.worker_of(node)); }

  [[nodiscard]] std::size_t releases_for(unsigned worker) const {
    return ((filled_ >> worker) & 1U) == 0 ? 0 : letters_[worker]->releases.size();
  }

  // From the last worker to the first. Tours go the other way, so none overtakes a parcel of the same post.
  void post() {
    while (filled_ != 0) {
      const auto worker = static_cast<unsigned>(std::bit_width(filled_) - 1);
      filled_ ^= std::uint64_t{1} << worker;
      hub_.post(worker, letters_[worker]);
    }
  }

 private:
  Hub& hub_;
  std::uint64_t filled_ = 0;
  std::array<Letter*, kMaxWorkers> letters_;
};

}  // namespace allot
