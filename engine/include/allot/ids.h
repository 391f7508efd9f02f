#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace allot {

// The top 16 bits are the epoch that the host gave the scheduler. No id is 0.
template <class Kind>
struct Id {
  static constexpr int kEpochShift = 48;

  std::uint64_t value = 0;

  [[nodiscard]] constexpr std::uint16_t epoch() const {
    return static_cast<std::uint16_t>(value >> kEpochShift);
  }
  constexpr explicit operator bool() const { return value != 0; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

using NodeId = Id<struct NodeKind>;
using AppId = Id<struct AppKind>;  // Ascends in order of submission, across epochs too.
using ContainerId = Id<struct ContainerKind>;

struct ContainerRef {
  NodeId node;
  ContainerId container;
};

// Names an ask within its application. Lower priorities are served first, then lower ids.
struct AskKey {
  std::int32_t priority = 1;
  std::int64_t id = 0;

  friend constexpr auto operator<=>(const AskKey&, const AskKey&) = default;
};

inline constexpr AskKey kMasterAsk{0, 0};

enum class Locality : std::uint8_t { host, rack, off_switch };

}  // namespace allot

template <class Kind>
struct std::hash<allot::Id<Kind>> {
  std::size_t operator()(allot::Id<Kind> id) const noexcept { return std::hash<std::uint64_t>{}(id.value); }
};
