#include "bench/churn/workloads.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <utility>

namespace allot::bench {
namespace {

constexpr const char* kGpu = "yarn.io/gpu";
constexpr int kNodesPerRack = 40;
constexpr int kUsers = 50;
constexpr int kHostsPerAsk = 30;
constexpr std::int64_t kEndless = 100'000'000;

std::string node_name(int index) { return fmt::format("n{}", index); }
std::string rack_name(int index) { return fmt::format("/r{}", index / kNodesPerRack); }

class Generator {
 public:
  Generator(const WorkloadShape& shape, std::uint64_t seed) : shape_(shape), random_(seed) {}

  Scenario build() && {
    scenario_.name = shape_.name;
    configure_cluster();
    Names leaves = {"root"};
    for (const int width : shape_.fanout) leaves = add_level(leaves, width);
    for (const std::string& leaf : leaves) configure_leaf(leaf, leaves.size() == 1);
    if (shape_.labelled) add(step::AddLabel{"gpu"});
    for (int index = 0; index < shape_.nodes; ++index) add_node(index);
    for (int index = 0; index < shape_.apps; ++index) add_app(index, leaves[index % leaves.size()]);
    return std::move(scenario_);
  }

 private:
  // The standard's distributions differ between libraries; its engines do not.
  int below(int bound) { return static_cast<int>(random_() % bound); }

  void add(Action action) { scenario_.steps.push_back({scenario_.steps.size() + 2, std::move(action)}); }

  void set(const std::string& key, std::string value) {
    scenario_.config.keys["yarn.scheduler.capacity." + key] = std::move(value);
  }

  void configure_cluster() {
    scenario_.config.keys["yarn.scheduler.maximum-allocation-vcores"] = "8";
    set("global-queue-max-application", "10000000");
    set("maximum-applications", "10000000");
    set("maximum-am-resource-percent", "1");
    set("per-node-heartbeat.maximum-offswitch-assignments", std::to_string(shape_.per_heartbeat));
    set("per-node-heartbeat.maximum-container-assignments", std::to_string(shape_.per_heartbeat));
    if (!shape_.labelled) return;
    scenario_.config.keys["yarn.resource-types"] = kGpu;
    set("resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
    set("root.accessible-node-labels.gpu.capacity", "100");
  }

  Names add_level(const Names& parents, int width) {
    Names paths;
    for (const std::string& parent : parents) {
      std::string children;
      for (int index = 0; index < width; ++index) {
        children += fmt::format("{}q{}", index == 0 ? "" : ",", index);
        const std::string& path = paths.emplace_back(fmt::format("{}.q{}", parent, index));
        const std::string weight = fmt::format("{}w", 1 + below(4));
        set(path + ".capacity", weight);
        set(path + ".maximum-capacity", width == 1 ? "100" : parent == "root" ? "60" : "80");
        if (shape_.labelled) set(path + ".accessible-node-labels.gpu.capacity", weight);
      }
      set(parent + ".queues", children);
    }
    return paths;
  }

  void configure_leaf(const std::string& path, bool alone) {
    set(path + ".user-limit-factor", below(100) < shape_.stuck_percent ? "0.001" : "100");
    set(path + ".minimum-user-limit-percent", "25");
    set(path + ".ordering-policy", alone || below(2) == 0 ? "fair" : "fifo");
  }

  void add_node(int index) {
    step::AddNode node{node_name(index), {{"memory-mb", 65536}, {"vcores", 32}}, rack_name(index)};
    if (shape_.labelled && index % 5 == 0) {
      node.label = "gpu";
      node.resources[kGpu] = 8;
    }
    add(std::move(node));
  }

  void add_app(int index, const std::string& leaf) {
    constexpr std::array kCoreChoices = {1, 1, 2, 4};
    const std::string name = fmt::format("a{}", index);
    add(step::Submit{name, fmt::format("u{}", below(kUsers)), leaf});
    step::Ask ask{name, {{"memory-mb", 1024 << below(4)}, {"vcores", kCoreChoices[below(4)]}}, kEndless};
    if (shape_.labelled && below(5) == 0) {
      ask.label = "gpu";
      ask.resources[kGpu] = 1;
    }
    while (shape_.local && std::ssize(ask.hosts) < std::min(kHostsPerAsk, shape_.nodes)) {
      const int host = below(shape_.nodes);
      ask.hosts[node_name(host)] = ask.racks[rack_name(host)] = kEndless;
    }
    add(std::move(ask));
  }

  const WorkloadShape& shape_;
  std::mt19937_64 random_;
  Scenario scenario_;
};

}  // namespace

const std::vector<WorkloadShape>& workload_shapes() {
  static const std::vector<WorkloadShape> shapes = {
      {.name = "tree"},
      {.name = "stock", .per_heartbeat = 1},  // YARN's default: one off-switch container a heartbeat.
      {.name = "hot", .fanout = {1}},
      {.name = "wide", .fanout = {10, 10, 20}, .apps = 8000},
      {.name = "gpu", .labelled = true},
      {.name = "local", .local = true},
      {.name = "stuck", .stuck_percent = 90},
  };
  return shapes;
}

std::optional<WorkloadShape> workload_shape(std::string_view name) {
  const auto shape = std::ranges::find(workload_shapes(), name, &WorkloadShape::name);
  if (shape == workload_shapes().end()) return std::nullopt;
  return *shape;
}

Scenario make_workload(const WorkloadShape& shape, std::uint64_t seed) {
  return Generator(shape, seed).build();
}

}  // namespace allot::bench
