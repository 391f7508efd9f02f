#pragma once

// What a host did and heard. The checks see nothing else while calls are in flight.

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "allot/events.h"
#include "stress/plan/plan.h"

namespace allot::stress {

// A call that was accepted. Fields that do not apply to the verb are zero.
struct Call {
  Verb verb = Verb::work;
  NodeId node;
  AppId app;
  Resources size;  // Of a node, a container or a master.
  int label = 0;   // In kLabels.
  AskKey key;
  AskChange change = AskChange::add;
  std::int64_t number = 0;  // A count, a priority, a time or a configuration's index.
  // The node drains; the containers are kept; the survivor is a master; or the ask will not take any node.
  bool flag = false;
  std::string text;                     // A queue's path, or what an audit found.
  std::vector<ContainerId> containers;  // Of a heartbeat: those that it ends, by either of its lists.
};

// A call is stamped before it is made and an event after it is read, so no effect precedes its cause.
struct Entry {
  std::uint64_t stamp = 0;
  std::variant<Call, Event> what;
};

using History = std::vector<Entry>;

std::string describe(const Entry& entry);

}  // namespace allot::stress
