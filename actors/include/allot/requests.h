#pragma once

// What a host tells the scheduler.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "allot/ids.h"
#include "allot/resources.h"

namespace allot {

struct Options {
  // Threads that the scheduler runs for itself. With 0, work is done only on the host's threads: in work(),
  // and in any call that has to wait, such as settle(), a report, or a drain() with a `wait`.
  unsigned threads = 1;
  // Nodes and subtrees are dealt out to this many workers, each run by one thread at a time.
  // 0 means one for each of `threads`, and at least one.
  unsigned workers = 0;
  unsigned streams = 1;
  // Goes into every id. Raise it at each restart, so that old ids stay apart from new ones.
  std::uint16_t epoch = 0;
  // Nothing is granted until finish_recovery().
  bool recovering = false;
  // With a seed, and `threads` 0, a run from one thread repeats bit for bit.
  std::optional<std::uint64_t> seed;
  // For each stream: the calls in flight and events unread at which further calls get `busy`.
  std::size_t backlog = std::size_t{1} << 17;
};

struct NodeSpec {
  std::string name;
  Resources resources;
  std::string rack = "/default-rack";
  std::string label;
  std::uint64_t tag = 0;  // Comes back in every event about the node or its containers.
  unsigned stream = 0;    // Where those events go.
};

struct AppSpec {
  std::string user;
  std::string queue;  // A full path or a unique leaf name. Empty: the mapping rules decide, or `default`.
  std::string name;
  std::vector<std::string> groups;  // The primary group first.
  std::optional<int> priority;
  std::optional<std::string> label;
  std::optional<Resources> master;  // The size of its AM container. Without one, the AM is unmanaged.
  std::optional<std::chrono::milliseconds> lifetime;
  std::string workflow;
  std::uint64_t tag = 0;  // Comes back in every event about the application or its containers.
  unsigned stream = 0;    // Where its own events go. Its containers' events go to their nodes' streams.
};

// How many of an ask's containers one host or rack should take.
struct Place {
  std::string name;
  std::int64_t count = 0;
};

enum class AskChange : std::uint8_t {
  add,     // `count` more. Does not race with grants in flight. Size and label apply to the whole ask.
  cancel,  // Up to `count` fewer; only `app`, `key`, `count` and the places are read.
  set,     // YARN's absolute count.
};

struct AskSpec {
  AppId app;
  Resources size;
  std::int64_t count = 1;
  AskKey key;
  AskChange change = AskChange::add;
  std::optional<std::string> label;  // Otherwise the application's, then its queue's.
  std::vector<Place> hosts;          // As in YARN, a host counts only while its rack is asked for too.
  std::vector<Place> racks;
  bool relax_locality = true;  // false: never off-switch, nor only rack-local if hosts are named.
};

// The lists are copied before the call returns.
struct Heartbeat {
  NodeId node;
  std::span<const ContainerId> completed;
  std::span<const ContainerId> launched;  // Grants that the node has started. The others may expire.
  // Everything that runs there. Launched containers that it lacks have ended; strangers are orphans.
  std::optional<std::span<const ContainerId>> running;
};

// A container that was granted before a restart.
struct RecoveredContainer {
  ContainerId id;
  AppId app;
  NodeId node;
  Resources size;
  AskKey key;
  bool master = false;
  bool completed = false;  // Ignored if set.
};

}  // namespace allot
