#include "actors/admission/node_registry.h"

#include <limits>
#include <utility>

#include "actors/worker/worker.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

constexpr std::size_t kMaxLabels = 1024;

std::shared_ptr<const NodeFacts> facts_of(NodeId id, const NodeSpec& spec, PartitionIndex partition) {
  auto facts = std::make_shared<NodeFacts>();
  facts->id = id;
  facts->tag = spec.tag;
  facts->host = place_id(spec.name);
  facts->rack = place_id(spec.rack);
  facts->partition = partition;
  facts->total = spec.resources;
  facts->name = spec.name;
  facts->rack_name = spec.rack;
  return facts;
}

}  // namespace

Status check_amount(const ResourceTypes& types, const Resources& amount) {
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (amount[type] == 0) continue;
    if (type >= types.size()) return invalid("resource type {} is not declared in yarn.resource-types", type);
    if (amount[type] < 0) return invalid("{} is negative: {}", types[type].name, amount[type]);
    if (amount[type] > kMaxAmount)
      return invalid("{} is {}, above the limit of {}", types[type].name, amount[type], kMaxAmount);
  }
  return {};
}

NodeRegistry::NodeRegistry(Hub& hub)
    : hub_(hub), types_(hub.snapshot()->policy->types), sizes_(types_.size()) {}

Status NodeRegistry::add_label(std::string_view label, bool exclusive) {
  if (label.empty()) return invalid("a label needs a name");
  if (const auto known = partition_of(label)) {
    if (hub_.snapshot()->partitions[*known].exclusive == exclusive) return {};
    return fail(ErrorCode::duplicate, "label {} exists, and its exclusivity cannot change", label);
  }
  if (partitions_.size() > kMaxLabels)
    return invalid("label {} is past the limit of {} labels", label, kMaxLabels);
  partitions_.emplace(label, static_cast<PartitionIndex>(partitions_.size()));
  hub_.change_cluster(
      [&](ClusterState& cluster) { cluster.partitions.push_back({std::string(label), exclusive}); });
  return {};
}

Result<PartitionIndex> NodeRegistry::partition_of(std::string_view label) const {
  if (label.empty()) return kDefaultPartition;
  const auto found = partitions_.find(std::string(label));
  if (found == partitions_.end()) return fail(ErrorCode::not_found, "there is no label {}", label);
  return found->second;
}

Status NodeRegistry::check_size(const Resources& resources, const Resources& replaced) const {
  ALLOT_TRY(check_amount(types_, resources));
  const Status sum = check_amount(types_, total_ - replaced + resources);
  return sum ? sum : invalid("the cluster's total of {}", sum.error().message);
}

Result<NodeId> NodeRegistry::add(const NodeSpec& spec) {
  if (spec.name.empty()) return invalid("a node needs a name");
  if (names_.contains(spec.name)) return fail(ErrorCode::duplicate, "node {} exists", spec.name);
  if (spec.stream >= hub_.options().streams)
    return invalid("node {}: there is no stream {}", spec.name, spec.stream);
  if (free_.empty() && entries_.size() == kMaxNodes)
    return invalid("node {} is past the limit of {} nodes", spec.name, kMaxNodes);
  ALLOT_TRY(check_size(spec.resources, {}));
  const Result<PartitionIndex> partition = partition_of(spec.label);
  ALLOT_TRY(partition);

  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(entries_.size()));
    entries_.emplace_back();
  }
  const std::uint32_t index = free_.front();
  free_.pop_front();
  const NodeId id = make_node_id(hub_.options().epoch, ++entries_[index].generation, spec.stream, index);
  names_.insert(spec.name);
  hub_.change_cluster([&](ClusterState& cluster) {
    cluster.partitions[*partition].total += spec.resources;
    ++cluster.nodes;
  });
  install(facts_of(id, spec, *partition));
  return id;
}

Status NodeRegistry::resize(NodeId node, const Resources& resources) {
  return change(
      node, [&](NodeFacts& facts) { return check_size(resources, std::exchange(facts.total, resources)); });
}

Status NodeRegistry::relabel(NodeId node, std::string_view label) {
  return change(node, [&](NodeFacts& facts) {
    const Result<PartitionIndex> partition = partition_of(label);
    if (partition) facts.partition = *partition;
    return partition.status();
  });
}

Status NodeRegistry::drain(NodeId node, bool draining) {
  return change(node, [&](NodeFacts& facts) {
    facts.draining = draining;
    return Status();
  });
}

Status NodeRegistry::change(NodeId node, absl::FunctionRef<Status(NodeFacts&)> edit) {
  const auto current = find(node);
  ALLOT_TRY(current);
  auto facts = std::make_shared<NodeFacts>(**current);
  ALLOT_TRY(edit(*facts));
  count((*current)->total, -1);
  install(std::move(facts));
  return {};
}

void NodeRegistry::install(std::shared_ptr<const NodeFacts> facts) {
  const NodeId id = facts->id;
  count(facts->total, 1);
  entries_[index_of(id)].facts = facts;
  hub_.post(hub_.worker_of(id), [facts = std::move(facts)](Worker& worker) {
    worker.at_node(facts->id, [facts](Worker& owner, NodeActor& actor) { actor.become(owner, facts); });
  });
}

Status NodeRegistry::remove(NodeId node, bool expired) {
  const auto facts = find(node);
  ALLOT_TRY(facts);
  count((*facts)->total, -1);
  names_.erase((*facts)->name);
  Entry& entry = entries_[index_of(node)];
  entry.facts.reset();
  // An index whose generations are used up is never used again, so no id ever comes twice.
  if (entry.generation < std::numeric_limits<std::uint16_t>::max()) free_.push_back(index_of(node));
  hub_.post(hub_.worker_of(node), [node, expired](Worker& worker) {
    worker.at_node(node, [expired](Worker& owner, NodeActor& actor) { actor.leave(owner, expired); });
  });
  return {};
}

Result<std::shared_ptr<const NodeFacts>> NodeRegistry::find(NodeId node) const {
  const std::uint32_t index = index_of(node);
  if (index < entries_.size() && entries_[index].facts && entries_[index].facts->id == node)
    return entries_[index].facts;
  return fail(ErrorCode::not_found, "there is no node with the id {:#x}", node.value);
}

void NodeRegistry::count(const Resources& size, int change) {
  total_ += size * change;
  for (std::size_t type = 0; type < sizes_.size(); ++type) {
    if ((sizes_[type][size[type]] += change) == 0) sizes_[type].erase(size[type]);
  }
}

Resources NodeRegistry::largest_container(const Resources& configured) const {
  Resources largest = configured;
  for (std::size_t type = 0; type < sizes_.size() && !names_.empty(); ++type) {
    largest[type] = std::min(largest[type], sizes_[type].rbegin()->first);
  }
  return largest;
}

}  // namespace allot
