#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "allot/ids.h"
#include "allot/resources.h"
#include "engine/config/shares.h"

namespace allot {

// A host or a rack. Asks may name ones that do not exist, so a hash stands in for a table that would only
// grow. Two of a million names collide with a chance of 3 in 100 million, and then only locality suffers.
using PlaceId = std::uint64_t;

inline PlaceId place_id(std::string_view name) { return std::hash<std::string_view>{}(name); }

// What a leaf needs to know of a node. Immutable: a resize or a relabel makes a new one.
struct NodeFacts : std::enable_shared_from_this<NodeFacts> {
  NodeId id;
  std::uint64_t tag = 0;
  PlaceId host = 0;
  PlaceId rack = 0;
  PartitionIndex partition = kDefaultPartition;
  bool draining = false;
  Resources total;
  std::string name;
  std::string rack_name;
};

}  // namespace allot
