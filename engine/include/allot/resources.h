#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "allot/error.h"

namespace allot {

inline constexpr std::size_t kMaxResourceTypes = 16;
inline constexpr std::size_t kMemory = 0;
inline constexpr std::size_t kCores = 1;

// The most of one resource in a cluster, or in one ask's containers together. Sums of such cannot overflow.
inline constexpr std::int64_t kMaxAmount = std::int64_t{1} << 56;

// An amount of each of the first `Lanes` resource types.
template <std::size_t Lanes>
class Amount {
 public:
  constexpr Amount() = default;
  constexpr Amount(std::int64_t memory_mb, std::int64_t vcores) : lanes_{memory_mb, vcores} {}

  constexpr std::int64_t& operator[](std::size_t type) { return lanes_[type]; }
  constexpr std::int64_t operator[](std::size_t type) const { return lanes_[type]; }

  // The same amounts in fewer lanes, or in more.
  template <std::size_t Other>
  [[nodiscard]] constexpr Amount<Other> as() const {
    Amount<Other> result;
    for (std::size_t type = 0; type < std::min(Lanes, Other); ++type) result[type] = lanes_[type];
    return result;
  }

  // Replaces the first lanes, and leaves the rest.
  template <std::size_t Fewer>
    requires(Fewer <= Lanes)
  constexpr void assign(const Amount<Fewer>& other) {
    for (std::size_t type = 0; type < Fewer; ++type) lanes_[type] = other[type];
  }

  template <std::size_t Fewer>
    requires(Fewer <= Lanes)
  constexpr Amount& operator+=(const Amount<Fewer>& other) {
    for (std::size_t type = 0; type < Fewer; ++type) lanes_[type] += other[type];
    return *this;
  }
  template <std::size_t Fewer>
    requires(Fewer <= Lanes)
  constexpr Amount& operator-=(const Amount<Fewer>& other) {
    for (std::size_t type = 0; type < Fewer; ++type) lanes_[type] -= other[type];
    return *this;
  }

  friend constexpr Amount operator+(Amount left, const Amount& right) { return left += right; }
  friend constexpr Amount operator-(Amount left, const Amount& right) { return left -= right; }
  friend constexpr Amount operator*(Amount amount, std::int64_t count) {
    for (std::int64_t& lane : amount.lanes_) lane *= count;
    return amount;
  }
  friend constexpr bool operator==(const Amount& left, const Amount& right) {
    std::int64_t difference = 0;
    for (std::size_t type = 0; type < Lanes; ++type) difference |= left[type] ^ right[type];
    return difference == 0;
  }

 private:
  std::array<std::int64_t, Lanes> lanes_{};
};

// `Resources{2048, 1}` is 2 GB and one core. ResourceTypes gives the index of any other type.
using Resources = Amount<kMaxResourceTypes>;

struct ResourceType {
  std::string name;
  std::string unit;  // Amounts of this type count this unit: "Mi", "G", or empty.

  friend bool operator==(const ResourceType&, const ResourceType&) = default;
};

// The resource types of a configuration: memory-mb, vcores, then the declared ones.
class ResourceTypes {
 public:
  ResourceTypes() = default;
  explicit ResourceTypes(const std::vector<ResourceType>& declared) {
    types_.insert(types_.end(), declared.begin(), declared.end());
  }

  [[nodiscard]] std::size_t size() const { return types_.size(); }
  const ResourceType& operator[](std::size_t type) const { return types_[type]; }
  [[nodiscard]] std::optional<std::size_t> index_of(std::string_view name) const;

  // Reads "4096" or "4Gi" as an amount in the type's own unit.
  Result<std::int64_t> parse(std::size_t type, std::string_view text) const;
  // "[memory-mb=2048, vcores=1]", for messages.
  [[nodiscard]] std::string describe(const Resources& amount) const;

  friend bool operator==(const ResourceTypes&, const ResourceTypes&) = default;

 private:
  std::vector<ResourceType> types_{{"memory-mb", "Mi"}, {"vcores", ""}};
};

}  // namespace allot
