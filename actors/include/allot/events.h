#pragma once

// What the scheduler tells a host.

#include <cstdint>

#include "allot/ids.h"
#include "allot/resources.h"

namespace allot {

enum class EventKind : std::uint8_t {
  granted,         // Comes before any other event about the container.
  stop_requested,  // Stop it, then report it completed. It keeps its room until then.
  ended,           // Exactly one for each grant.
  reserved,        // The node is held for an ask that does not fit yet.
  unreserved,
  offered,        // The last event of a heartbeat.
  unknown_node,   // Instead of `offered`: the node has been removed.
  orphan,         // A heartbeat lists a container that the scheduler does not know.
  node_expired,   // Its containers end with `node_lost`.
  app_activated,  // Past the AM and parallel limits. Comes again after a move.
  app_expired,    // Its lifetime is over, or its master was silent. It has been finished.
};

enum class EndReason : std::uint8_t {
  none,
  completed,
  released,      // By stop().
  handed_back,   // By hand_back().
  app_finished,  // By finish(), restart_app() or expiry.
  node_lost,
  unclaimed,  // No heartbeat listed it as launched in time.
};

// Fields that do not apply to the kind are zero.
struct Event {
  EventKind kind = EventKind::offered;
  EndReason reason = EndReason::none;  // Of `stop_requested` and `ended`.
  Locality locality = Locality::off_switch;
  bool master = false;
  std::int32_t ask_priority = 0;
  std::int64_t ask_id = 0;
  ContainerId container;
  NodeId node;
  AppId app;
  std::uint64_t node_tag = 0;
  std::uint64_t app_tag = 0;
  const Resources* size = nullptr;  // After rounding. Valid as long as the scheduler is.

  [[nodiscard]] AskKey ask() const { return {ask_priority, ask_id}; }
  [[nodiscard]] ContainerRef ref() const { return {node, container}; }
};

}  // namespace allot
