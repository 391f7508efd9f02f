#include "engine/config/load/reload.h"

#include "engine/config/load/queue.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

Status check_removal(const Policy& current, const QueueConfig& old, const Keys& scheduler) {
  const bool stopped_now = read_stopped(scheduler.within(old.path)).value_or(false);
  if (old.created || old.stopped || stopped_now || current.queue(old.parent).reservable) return {};
  return invalid("{} cannot be removed while it runs; set {}.{}.state to STOPPED", old.path, kSchedulerPrefix,
                 old.path);
}

Status check_change(const ResourceTypes& types, const QueueConfig& old, const QueueConfig& next) {
  if (old.leaf && !next.leaf && !old.stopped && !next.stopped) {
    return invalid("the leaf {} must be STOPPED before it can become a parent", old.path);
  }
  if (!old.leaf && old.managed != next.managed) {
    return invalid("a reload cannot change auto-create-child-queue.enabled of the parent {}", old.path);
  }
  // Applications have been told the old maximum, and may still ask for that much.
  if (old.leaf && next.leaf && !fits_every_lane(old.max_allocation, next.max_allocation)) {
    return invalid("the maximum allocation of {} cannot go down, from {} to {}", old.path,
                   types.describe(old.max_allocation), types.describe(next.max_allocation));
  }
  return {};
}

}  // namespace

Status check_reload(const Policy& current, const Policy& next, const Keys& scheduler) {
  for (const QueueIndex index : current.top_down) {
    const QueueConfig& old = current.queue(index);
    ALLOT_TRY(next.queues[index] == nullptr ? check_removal(current, old, scheduler)
                                            : check_change(next.types, old, next.queue(index)));
  }
  return {};
}

}  // namespace allot
