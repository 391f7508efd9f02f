#pragma once

// A host for the tests of the public API.

#include <gtest/gtest.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "allot/scheduler.h"

namespace allot {

inline std::ostream& operator<<(std::ostream& out, const Resources& amount) {
  return out << amount[kMemory] << " MB, " << amount[kCores] << " cores, " << amount[2] << " others";
}

}  // namespace allot

namespace allot::api_test {

using namespace std::chrono_literals;

// A key that does not start with "yarn." is under yarn.scheduler.capacity.
using Keys = std::vector<std::pair<const char*, const char*>>;
using Refs = std::vector<ContainerRef>;

inline constexpr std::int64_t kGb = 1024;
inline constexpr std::pair kDominant{"resource-calculator",
                                     "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"};

// A leaf under root.b for each user. The first two get half of it each.
inline const Keys kManagedB{{"root.b.auto-create-child-queue.enabled", "true"},
                            {"root.b.leaf-queue-template.capacity", "50"},
                            {"queue-mappings", "u:%user:b.%user"}};

// With a core for each gigabyte, as that many containers of the minimum size have.
constexpr Resources gb(std::int64_t count) { return {count * kGb, count}; }

// root.a with 25% and root.b with 75%, with no user, AM or off-switch limit in the way, and then `more`.
Config config_with(const Keys& more = {});

// A refusal throws, which fails the test with its message.
void must(const Status& status);
template <class T>
T must(Result<T> result) {
  must(result.status());
  return *std::move(result);
}

testing::AssertionResult refused(const Status& status, ErrorCode code, std::string_view cause);
template <class T>
testing::AssertionResult refused(const Result<T>& result, ErrorCode code, std::string_view cause) {
  return refused(result.status(), code, cause);
}

struct Events {
  std::vector<Event> all;

  // Such as "ended(completed) granted*2 offered".
  [[nodiscard]] std::string story() const;
  [[nodiscard]] std::vector<Event> of(EventKind kind) const;
  // Throws unless there is exactly one.
  [[nodiscard]] Event only(EventKind kind) const;
  [[nodiscard]] Refs grants() const;
};

// Runs on the test's own thread, with the parameter as the number of workers. Audits at the end.
class Host : public testing::TestWithParam<unsigned> {
 protected:
  // Replaces any earlier scheduler.
  void start(const Keys& more = {}, Options options = {});
  void TearDown() override;

  NodeId add_node(const char* name, std::int64_t gigabytes, const char* label = "");
  // With an unmanaged master.
  AppId submit(const char* queue, const char* user = "ann");
  AppId submit_with_master(const char* queue, const char* user = "ann");
  void ask(AppId app, std::int64_t count, std::int64_t gigabytes = 1);

  // What has happened since the last look.
  Events events(unsigned stream = 0);
  // What this heartbeat alone leads to.
  Events beat(const Heartbeat& heartbeat);
  Events beat(NodeId node) { return beat(Heartbeat{node}); }
  // Asks for containers of 1 GB, and insists that one heartbeat grants them.
  Refs run(AppId app, NodeId node, std::int64_t count);
  // What the clock alone leads to.
  Events advance(std::chrono::milliseconds now);

  QueueReport queue(std::string_view path);
  AppReport report(AppId app);
  NodeReport report(NodeId node);
  std::string queue_paths();
  // Every figure of every report, but for the ids of nodes.
  std::string books();

  Scheduler& scheduler() { return scheduler_.value(); }

 private:
  std::optional<Scheduler> scheduler_;
};

}  // namespace allot::api_test

// With three workers root is shared, and nodes and leaves belong to different workers.
#define ALLOT_WITH_WORKERS(Suite) \
  INSTANTIATE_TEST_SUITE_P(Workers, Suite, testing::Values(1U, 3U), testing::PrintToStringParamName())
