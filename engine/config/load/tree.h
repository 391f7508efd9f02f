#pragma once

#include "engine/config/keys/keys.h"
#include "engine/config/policy.h"

namespace allot {

// Each queue has a copy of the user weights and labels that it inherits, so a short file could fill memory.
inline constexpr std::size_t kMaxInheritedEntries = 5'000'000;

// Fills in `policy`'s queues. Those that `current` has too keep their indexes, and created ones stay
// wherever their parent does.
void build_tree(const Policy* current, Findings& findings, Policy& policy);

// The first index from `from` on that no queue of `policy` has.
QueueIndex free_index(const Policy& policy, QueueIndex from);
void put_queue(Policy& policy, QueueIndex index, std::shared_ptr<const QueueConfig> queue);

std::vector<const QueueConfig*> children_of(const Policy& policy, const QueueConfig& parent);

}  // namespace allot
