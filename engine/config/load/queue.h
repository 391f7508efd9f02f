#pragma once

// Reading one queue. Errors go to the keys' Findings.

#include "engine/config/load/queue_source.h"
#include "engine/config/policy.h"

namespace allot {

// Everything but its place in the tree. `before` is the same queue before a reload, if there was one.
QueueConfig read_queue(const QueueSource& source, const QueueConfig* before);

// The parts of that, in the order in which they are read.
void read_capacities(const QueueSource& source, QueueConfig& queue);
void read_max_allocation(const QueueSource& source, QueueConfig& queue);
void read_leaf(const QueueSource& source, QueueConfig& queue);
void read_parent(const QueueSource& source, QueueConfig& queue);

std::vector<Capacity> read_leaf_template(const QueueSource& source, const QueueConfig& parent);

// Nothing if the key is not set, else whether it says STOPPED.
std::optional<bool> read_stopped(const Keys& queue);

}  // namespace allot
