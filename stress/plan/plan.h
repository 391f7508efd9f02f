#pragma once

// All that a seed decides before a run begins.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "allot/config.h"
#include "allot/requests.h"
#include "stress/plan/random.h"

namespace allot::stress {

// The default partition, an exclusive label, and a label whose nodes may be borrowed.
inline constexpr std::array<std::string_view, 3> kLabels{"", "own", "lent"};
inline constexpr int kLentLabel = 2;
inline constexpr std::size_t kGpus = 2;
inline constexpr std::int64_t kGigabyte = 1024;

enum class Verb : std::uint8_t {
  heartbeat,
  add_node,
  resize_node,
  relabel_node,
  drain_node,
  remove_node,
  complete,
  stop,
  hand_back,
  submit,
  ask,
  blacklist,
  move,
  set_priority,
  restart_app,
  finish,
  recover_app,
  recover_container,
  finish_recovery,
  reload,
  add_label,
  advance,
  report,
  audit,
  work,
  drain,
};

// The dice choose its subject and arguments when it is carried out, so any part of a plan is a plan too.
struct Action {
  Verb verb = Verb::work;
  std::uint32_t dice = 0;
};

// Actions with no pause between them. The scheduler comes to rest after each phase.
using Phase = std::vector<Action>;

struct Configuration {
  Config config;
  std::map<std::string, double> maximum_share;  // Of a partition, by the path of each configured queue.
};

struct Plan {
  std::uint64_t seed = 0;
  Options options;
  bool dominant = false;
  bool labels = false;
  bool nodes_expire = false;
  bool apps_expire = false;
  int nodes = 0;
  int apps = 0;
  std::vector<std::string> leaves;            // Some exist only on demand, or in some configurations.
  std::vector<Configuration> configurations;  // The first is the one to begin with.
  std::vector<Phase> phases;
};

// `scale` multiplies the length of the phases.
Plan make_plan(std::uint64_t seed, int scale = 1);

// Fills in the leaves and the configurations: one tree of queues under several sets of limits.
void add_configurations(Random& random, Plan& plan);

}  // namespace allot::stress
