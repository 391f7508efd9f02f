#pragma once

// What a host knows about its cluster: enough to name things, and to rebuild a scheduler.

#include <chrono>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "allot/config.h"
#include "allot/events.h"
#include "allot/requests.h"
#include "bench/scenario/steps.h"

namespace allot::bench {

struct HostReservation {
  std::uint64_t serial = 0;  // Tells a new reservation from an equal one that it replaced.
  std::uint64_t app_tag = 0;
  Resources size;

  friend bool operator==(const HostReservation&, const HostReservation&) = default;
};

struct HostNode {
  NodeId id;
  NodeSpec spec;
  bool live = true;
  bool draining = false;
  std::vector<ContainerId> launched;  // Since its last heartbeat.
};

struct HostApp {
  AppId id;
  AppSpec spec;
  bool live = true;
  std::int64_t grants = 0;
  std::map<AskKey, AskSpec> asks;  // What is still outstanding.
  std::set<std::string> blacklist;

  // Hosts and racks that `ask` does not name keep their counts.
  void set_ask(AskSpec ask);
  void count_grant(const Event& grant, const NodeSpec& node);
};

struct HostContainer {
  std::string name;
  std::uint64_t app_tag = 0;
  std::uint64_t node_tag = 0;
  Resources size;
  AskKey key;
  bool master = false;
};

struct HostRecords {
  Config config;
  std::chrono::milliseconds now{};
  std::vector<step::AddLabel> labels;
  std::vector<HostNode> nodes;  // By tag. Those that are gone keep their places, here and in `apps`.
  std::vector<HostApp> apps;
  std::map<ContainerId, HostContainer> containers;
  std::map<std::uint64_t, HostReservation> reservations;  // By node tag.
};

}  // namespace allot::bench
