#pragma once

// A managed parent gives each leaf its template's whole guarantee, or none.

#include <span>

#include "allot/error.h"
#include "engine/config/policy.h"
#include "engine/config/shares.h"

namespace allot {

// The fraction of the parent's guarantee in one label that its template takes.
float template_fraction(const Policy& policy, const QueueConfig& parent, const Capacity& offered,
                        const Resources& cluster);

// Gives a new leaf the template's guarantee in each label that has room for it.
Status endow_new_leaf(const Policy& policy, std::span<const Partition> partitions, QueueConfig& leaf);

}  // namespace allot
