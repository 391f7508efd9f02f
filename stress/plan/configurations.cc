#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "stress/plan/plan.h"

namespace allot::stress {
namespace {

constexpr int kConfigurations = 3;

using Tree = std::map<std::string, std::vector<std::string>>;  // The children's names, by the parent's path.

void grow(Random& random, const std::string& path, int depth, Tree& tree, Plan& plan) {
  if (depth == 3 || (depth > 0 && !random.one_in(depth + 1))) {
    plan.leaves.push_back(path);
    return;
  }
  for (int child = random.between(1, 3); child > 0; --child) {
    const std::string name = fmt::format("q{}", child);
    tree[path].push_back(name);
    grow(random, path + "." + name, depth + 1, tree, plan);
  }
}

class ConfigurationWriter {
 public:
  ConfigurationWriter(Random& random, const Plan& plan, Tree tree)
      : random_(random), plan_(plan), tree_(std::move(tree)) {}

  Configuration write(bool weights) {
    weights_ = weights;
    write_cluster();
    write_heartbeat_rules();
    // A reload may remove only a queue that is stopped.
    const bool extra = random_.one_in(2);
    if (extra) tree_["root"].emplace_back("extra");
    set("root.extra.state", extra ? "RUNNING" : "STOPPED");
    write_queue("root", 1);
    return std::move(result_);
  }

 private:
  void set(const std::string& key, std::string_view value) {
    result_.config.set("yarn.scheduler.capacity." + key, value);
  }
  void set_one_of(const std::string& key, std::initializer_list<const char*> values) {
    set(key, random_.among(values));
  }

  void write_cluster() {
    Config& config = result_.config;
    config.set("yarn.cluster.max-application-priority", "9");
    if (plan_.dominant) {
      config.set("yarn.resource-types", "gpu");
      set("resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
    }
    if (plan_.nodes_expire) {
      config.set("yarn.nm.liveness-monitor.expiry-interval-ms", "3000");
      config.set("yarn.resourcemanager.rm.container-allocation.expiry-interval-ms", "1500");
    }
    if (plan_.apps_expire) config.set("yarn.am.liveness-monitor.expiry-interval-ms", "4000");
    if (plan_.labels) set("root.accessible-node-labels", "*");
    if (random_.one_in(4)) set_one_of("user.max-parallel-apps", {"1", "2"});
    set("global-queue-max-application", "8");
    set("auto-queue-creation-v2.queue-expiration-time", "1");
  }

  void write_heartbeat_rules() {
    set_one_of("per-node-heartbeat.maximum-offswitch-assignments", {"1", "3", "100"});
    set_one_of("per-node-heartbeat.maximum-container-assignments", {"2", "100", "-1"});
    set_one_of("reservations-continue-look-all-nodes", {"true", "true", "false"});
    set_one_of("node-locality-delay", {"-1", "1", "40"});
  }

  void write_queue(const std::string& path, double maximum_share) {
    result_.maximum_share[path] = maximum_share;
    if (random_.one_in(8)) set_one_of(path + ".max-parallel-apps", {"1", "3"});
    if (tree_.contains(path)) {
      write_children(path, maximum_share);
    } else if (path == "root.made") {
      set(path + ".auto-queue-creation-v2.enabled", "true");
    } else {
      set_one_of(path + ".ordering-policy", {"fifo", "fair"});
      set_one_of(path + ".user-limit-factor", {"1", "2", "100", "-1"});
      set_one_of(path + ".minimum-user-limit-percent", {"25", "50", "100"});
      set_one_of(path + ".maximum-am-resource-percent", {"0.1", "0.5", "1", "1"});
      if (random_.one_in(8)) set(path + ".user-settings.u0.weight", "0.5");
    }
  }

  void write_children(const std::string& parent, double parent_share) {
    const std::vector<std::string>& names = tree_[parent];
    std::vector<int> weights(names.size());
    for (int& weight : weights) weight = random_.between(1, 5);
    const int all = std::reduce(weights.begin(), weights.end());
    std::string list;
    int percent_left = 100;
    for (std::size_t at = 0; at < names.size(); ++at) {
      const std::string path = parent + "." + names[at];
      const int percent = at + 1 == names.size() ? percent_left : 100 * weights[at] / all;
      percent_left -= percent;
      const int maximum = random_.one_in(3) ? 100 : random_.between(std::min(percent + 1, 100), 100);
      write_capacity(path, weights_ ? fmt::format("{}w", weights[at]) : std::to_string(percent), maximum);
      set_one_of(path + ".priority", {"0", "0", "1"});
      write_queue(path, parent_share * maximum / 100);
      list += (at == 0 ? "" : ",") + names[at];
    }
    set(parent + ".queues", list);
    set_one_of(parent + ".ordering-policy", {"utilization", "utilization", "priority-utilization"});
  }

  void write_capacity(const std::string& path, const std::string& capacity, int maximum) {
    for (const std::string_view label : kLabels) {
      if (!label.empty() && !plan_.labels) return;
      const std::string partition = label.empty() ? "" : fmt::format(".accessible-node-labels.{}", label);
      if (!label.empty()) set("root" + partition + ".capacity", "100");
      set(path + partition + ".capacity", capacity);
      set(path + partition + ".maximum-capacity", std::to_string(maximum));
    }
  }

  Random& random_;
  const Plan& plan_;
  Tree tree_;
  bool weights_ = false;
  Configuration result_;
};

}  // namespace

void add_configurations(Random& random, Plan& plan) {
  Tree tree;
  grow(random, "root", 0, tree, plan);
  plan.leaves.emplace_back("root.extra");
  if (random.one_in(3)) {
    tree["root"].emplace_back("made");
    plan.leaves.insert(plan.leaves.end(), {"root.made.a", "root.made.b", "root.made.deep.c"});
  }
  for (int count = 0; count < kConfigurations; ++count)
    plan.configurations.push_back(ConfigurationWriter(random, plan, tree).write(random.one_in(2)));
}

}  // namespace allot::stress
