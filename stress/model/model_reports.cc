// The two sets of books side by side, at rest.

#include <algorithm>

#include "stress/model/model.h"
#include "stress/model/violation.h"

namespace allot::stress {
namespace {

struct Usage {
  Resources allocated;
  Resources reserved;
  std::int64_t containers = 0;

  template <class Report>
  [[nodiscard]] bool matches(const Report& report) const {
    return allocated == report.allocated && reserved == report.reserved && containers == report.containers;
  }
};

// Adds each container and reservation to the usage of every key that `keys(node, app, add)` passes to `add`.
template <class Key, class Containers, class Nodes, class Keys>
std::map<Key, Usage> tally(const Containers& containers, const Nodes& nodes, Keys keys) {
  std::map<Key, Usage> usage;
  for (const auto& entry : containers) {
    keys(entry.second.node, entry.second.app, [&](const Key& key) {
      Usage& sum = usage[key];
      sum.allocated += entry.second.size;
      ++sum.containers;
    });
  }
  for (const auto& entry : nodes) {
    if (const std::optional<Event>& held = entry.second.reservation)
      keys(entry.first, held->app, [&](const Key& key) { usage[key].reserved += *held->size; });
  }
  return usage;
}

}  // namespace

void Model::check_containers() const {
  for (const auto& [id, held] : containers_) {
    require(!held.must_end && !nodes_.at(held.node).state.removed, "container {:x} never ended", id.value);
    require(held.stopping != EndReason::none || !(held.must_stop || apps_.at(held.app).finished),
            "container {:x} was never told to stop", id.value);
  }
  for (const auto& [id, known] : nodes_) {
    require(!known.reservation || !(known.state.removed || apps_.at(known.reservation->app).finished),
            "the reservation of node {:x} has outlived the node or the application", id.value);
  }
}

void Model::check_nodes(const std::vector<NodeReport>& reports) const {
  auto usage = tally<NodeId>(containers_, nodes_, [](NodeId node, AppId, auto add) { add(node); });
  const auto live =
      std::ranges::count_if(nodes_, [](const auto& entry) { return !entry.second.state.removed; });
  require(live == std::ssize(reports), "{} nodes are reported, of {}", reports.size(), live);
  for (const NodeReport& report : reports) {
    const NodeState& state = nodes_.at(report.id).state;
    require(!state.removed && state.total == report.total && kLabels[state.label] == report.label &&
                state.draining == report.draining,
            "node {:x} is not as its last calls left it", report.id.value);
    require(usage[report.id].matches(report), "node {:x} reports other usage than its events",
            report.id.value);
  }
}

void Model::check_apps(const std::vector<AppReport>& reports) const {
  auto usage = tally<AppId>(containers_, nodes_, [](NodeId, AppId app, auto add) { add(app); });
  const auto live = std::ranges::count_if(apps_, [](const auto& entry) { return !entry.second.finished; });
  require(live == std::ssize(reports), "{} applications are reported, of {}", reports.size(), live);
  for (const AppReport& report : reports) {
    const App& known = apps_.at(report.id);
    require(!known.finished && known.queue->path == report.queue && known.priority == report.priority,
            "application {:x} is not as its last calls left it", report.id.value);
    require(usage[report.id].matches(report), "application {:x} reports other usage than its events",
            report.id.value);
    std::int64_t least = 0;
    std::int64_t most = 0;
    for (const auto& [key, ask] : known.asks) {
      least += ask.count.least() * ask.size[kMemory];
      most += ask.count.most() * ask.size[kMemory];
    }
    require(least <= report.pending[kMemory] && report.pending[kMemory] <= most,
            "application {:x} has {} MB pending, not {} to {}", report.id.value, report.pending[kMemory],
            least, most);
  }
}

void Model::check_queues(const std::vector<QueueReport>& reports) const {
  using Key = std::pair<std::string_view, std::string_view>;
  auto usage = tally<Key>(containers_, nodes_, [&](NodeId node, AppId app, auto add) {
    for (const Ceilings::Queue* queue = apps_.at(app).queue; queue != nullptr; queue = queue->parent)
      add({queue->path, kLabels[nodes_.at(node).state.label]});
  });
  for (const QueueReport& report : reports) {
    for (const PartitionMetrics& metrics : report.partitions) {
      const auto counted = usage.extract({report.path, metrics.label});
      require((counted ? counted.mapped() : Usage{}).matches(metrics),
              "queue {} reports other usage of label '{}' than its events", report.path, metrics.label);
    }
  }
  require(usage.empty(), "a queue that has containers is not reported");
  const ByLabel sums = totals();
  for (const PartitionMetrics& root : reports.front().partitions) {
    const Resources& sum = sums.at(std::ranges::find(kLabels, root.label) - kLabels.begin());
    require(root.maximum == sum, "the size of partition '{}' is not the sum of its nodes", root.label);
  }
}

}  // namespace allot::stress
