#include "bench/churn/locked_engine.h"

#include "actors/core.h"
#include "actors/node/heartbeat_orders.h"

namespace allot::bench {

void LockedEngine::exchange(std::span<const Heartbeat> beats, std::vector<Event>& out) {
  thread_local Parcel parcel;
  parcel.clear();
  for (const Heartbeat& beat : beats) add_heartbeat(beat, parcel);
  const std::lock_guard lock(mutex_);
  core_.worker(0).handle_directly(parcel, out);
}

}  // namespace allot::bench
