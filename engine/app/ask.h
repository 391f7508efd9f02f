#pragma once

#include <absl/container/flat_hash_map.h>

#include <bitset>
#include <cstdint>
#include <vector>

#include "allot/ids.h"
#include "engine/cluster/node_facts.h"

namespace allot {

// The most containers that one ask, or one of its places, may have outstanding.
inline constexpr std::int64_t kMaxAskCount = (std::int64_t{1} << 31) - 1;

// A checked change to one ask.
struct AskEdit {
  enum class Kind : std::uint8_t {
    add,
    cancel,
    set,
    restore,  // Adds, but what the ask has become since stands.
  };
  struct Place {
    PlaceId id = 0;
    std::int64_t count = 0;
    bool relax = true;
  };

  Kind kind = Kind::add;
  AskKey key;
  const Resources* size = nullptr;
  std::int64_t count = 0;
  PartitionIndex partition = kDefaultPartition;
  bool relax = true;
  std::vector<Place> places;
};

// One bit for each place that has been named, so that most nodes are ruled out without a look at the table.
class PlaceFilter {
 public:
  void add(PlaceId id) { bits_[id % bits_.size()] = true; }
  [[nodiscard]] bool may_have(PlaceId id) const { return bits_[id % bits_.size()]; }

 private:
  std::bitset<512> bits_;
};

struct Ask {
  struct Place {
    std::int32_t count = 0;
    bool relax = true;  // Of a rack: whether any of its nodes will do.
  };

  AskKey key;
  const Resources* size = nullptr;
  std::int64_t count = 0;
  PartitionIndex partition = kDefaultPartition;
  bool relax = true;             // Whether it may go off-switch.
  bool has_strict_rack = false;  // Some place may have `relax` off.
  std::int32_t reservations = 0;
  std::int64_t offers_seen = 0;        // Since its last local grant: delay scheduling counts these.
  std::int64_t unlabelled_misses = 0;  // Since its last grant in the default partition.
  Duration waiting_since{};
  absl::flat_hash_map<PlaceId, Place> places;
  PlaceFilter named;
  std::int64_t renewals = 0;  // Of its reservations, since one was last made or dropped.

  void apply(const AskEdit& edit);
  // One container less, there and at each wider place.
  void serve(const NodeFacts& node, Locality locality);

  // Null unless the ask wants containers there.
  [[nodiscard]] const Place* wanted_at(PlaceId id) const {
    if (places.empty() || !named.may_have(id)) return nullptr;
    const auto found = places.find(id);
    return found == places.end() || found->second.count <= 0 ? nullptr : &found->second;
  }
};

}  // namespace allot
