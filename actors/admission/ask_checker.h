#pragma once

#include <absl/container/node_hash_set.h>

#include <optional>
#include <string>

#include "actors/admission/node_registry.h"

namespace allot {

// Turns what a host asks for into what a leaf is told, or into the reason why not. Under the admission lock.
class AskChecker {
 public:
  // Whose ask it is.
  struct Asker {
    const Policy& policy;
    const QueueConfig& leaf;
    const std::optional<std::string>& label;
    bool recovering = false;  // Nodes may be missing, so none is known to be the largest.
  };

  explicit AskChecker(const NodeRegistry& nodes) : nodes_(nodes) {}

  Result<AskEdit> check(const Asker& asker, const AskSpec& spec);
  // Rounded, and kept for as long as the scheduler is.
  Result<const Resources*> container_size(const Asker& asker, const Resources& wanted);
  Result<const Resources*> intern(const Resources& size);
  Result<PartitionIndex> partition_for(const Asker& asker, const std::optional<std::string>& wanted) const;

 private:
  struct Hash {
    std::size_t operator()(const Resources& size) const;
  };

  const NodeRegistry& nodes_;
  absl::node_hash_set<Resources, Hash> sizes_;
};

}  // namespace allot
