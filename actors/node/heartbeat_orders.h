#pragma once

#include "actors/messages.h"
#include "allot/requests.h"

namespace allot {

inline void add_heartbeat(const Heartbeat& beat, Parcel& parcel) {
  using Kind = NodeOrder::Kind;
  const auto add_each = [&](std::span<const ContainerId> containers, Kind kind) {
    for (const ContainerId container : containers)
      parcel.orders.emplace_back(beat.node, container.value, kind);
  };
  add_each(beat.launched, Kind::launched);
  if (beat.running) add_each(*beat.running, Kind::listed);
  add_each(beat.completed, Kind::complete);
  if (beat.running) parcel.orders.push_back({beat.node, 0, Kind::sweep});
  parcel.orders.emplace_back(beat.node, 0, Kind::offer);
  ++parcel.heartbeats;
}

}  // namespace allot
