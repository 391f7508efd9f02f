#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "actors/hub.h"

namespace allot {

// Checks calls about labels and nodes, and passes them on to the node actors. Under the admission lock.
class NodeRegistry {
 public:
  explicit NodeRegistry(Hub& hub);

  Status add_label(std::string_view label, bool exclusive);
  Result<PartitionIndex> partition_of(std::string_view label) const;

  Result<NodeId> add(const NodeSpec& spec);
  Status resize(NodeId node, const Resources& resources);
  Status relabel(NodeId node, std::string_view label);
  Status drain(NodeId node, bool draining);
  Status remove(NodeId node, bool expired);

  Result<std::shared_ptr<const NodeFacts>> find(NodeId node) const;
  // `configured`, lowered in each resource to the most that any node has.
  [[nodiscard]] Resources largest_container(const Resources& configured) const;

 private:
  struct Entry {
    std::shared_ptr<const NodeFacts> facts;  // Null while the index is free.
    std::uint16_t generation = 0;
  };

  Status check_size(const Resources& resources, const Resources& replaced) const;
  Status change(NodeId node, absl::FunctionRef<Status(NodeFacts&)> edit);
  void install(std::shared_ptr<const NodeFacts> facts);
  void count(const Resources& size, int change);

  Hub& hub_;
  ResourceTypes types_;
  absl::flat_hash_map<std::string, PartitionIndex> partitions_{{"", kDefaultPartition}};
  std::vector<Entry> entries_;  // By index.
  std::deque<std::uint32_t> free_;
  absl::flat_hash_set<std::string> names_;
  Resources total_;
  std::vector<absl::btree_map<std::int64_t, std::int64_t>>
      sizes_;  // By type: how many nodes have each amount.
};

// No lane is negative, too large, or of a type that is not declared.
Status check_amount(const ResourceTypes& types, const Resources& amount);

}  // namespace allot
