#pragma once

// Legacy mode's rules for the capacities of a parent's children.

#include <cstdint>
#include <optional>
#include <span>

#include "allot/error.h"
#include "engine/config/policy.h"

namespace allot {

enum class Notation : std::uint8_t { percent, weight, amount };

using Siblings = std::span<const QueueConfig* const>;

// The one notation that `queues` use in `parent`'s labels; nothing if they mix several. No queues at all
// count as weights.
std::optional<Notation> notation_of(const QueueConfig& parent, Siblings queues);

Status check_notation(const QueueConfig& parent, Siblings children);
// That, and that the capacities add up.
Status check_children(const Policy& policy, const QueueConfig& parent, Siblings children,
                      bool allow_zero_sum);

}  // namespace allot
