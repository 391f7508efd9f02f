// The player's start, and the steps that concern the whole cluster or one node.

#include "bench/scenario/player.h"

#include <limits>
#include <utility>

#include "bench/scenario/recovery.h"
#include "engine/support/errors.h"

namespace allot::bench {
namespace {

constexpr std::chrono::milliseconds kEndOfTime{std::int64_t{1} << 53};

Result<Config> changed(Config config, const step::Configure& configure) {
  if (configure.files) {
    auto loaded = Config::from_files(*configure.files);
    ALLOT_TRY(loaded);
    config = *std::move(loaded);
  }
  for (const auto& [key, value] : configure.keys) {
    if (value) {
      config.set(key, *value);
    } else {
      config.erase(key);
    }
  }
  return config;
}

}  // namespace

Result<Player> Player::start(const step::Configure& configure, const Options& options) {
  auto config = changed({}, configure);
  ALLOT_TRY(config);
  auto scheduler = Scheduler::create(*config, options);
  ALLOT_TRY(scheduler);
  return Player(*std::move(scheduler), *std::move(config), options);
}

Player::Player(Scheduler scheduler, Config config, const Options& options)
    : scheduler_(std::move(scheduler)), options_(options), host_{.config = std::move(config)} {}

Status Player::play(const Action& action) {
  return std::visit([&](const auto& one) { return apply(one); }, action);
}

Status Player::apply(const step::Configure& configure) {
  auto config = changed(host_.config, configure);
  ALLOT_TRY(config);
  ALLOT_TRY(scheduler_.reload(*config));
  host_.config = *std::move(config);
  return {};
}

Status Player::apply(const step::AddLabel& add) {
  ALLOT_TRY(scheduler_.add_label(add.label, add.exclusive));
  host_.labels.push_back(add);
  return {};
}

Status Player::apply(const step::Wait& wait) {
  if (wait.time.count() < 0) return invalid("the clock cannot go back");
  if (wait.time > kEndOfTime - host_.now) return invalid("the clock cannot pass {} ms", kEndOfTime.count());
  host_.now += wait.time;
  scheduler_.advance(host_.now);
  return {};
}

Status Player::apply(const step::Restart& /*restart*/) {
  if (options_.epoch == std::numeric_limits<std::uint16_t>::max()) return invalid("no epoch is left");
  Options options = options_;
  ++options.epoch;
  HostRecords host = host_;
  host.reservations.clear();
  // A host stores where each application was placed, and with what priority.
  for (const AppReport& report : scheduler_.apps()) {
    host.apps[report.tag].spec.queue = report.queue;
    host.apps[report.tag].spec.priority = report.priority;
  }
  auto scheduler = recover_scheduler(host, options);
  ALLOT_TRY(scheduler);
  scheduler_ = *std::move(scheduler);
  options_ = options;
  host_ = std::move(host);
  return {};
}

Status Player::apply(const step::Report& /*report*/) { return {}; }

Status Player::apply(const step::Unsupported& unsupported) {
  return invalid("this version of allot does not have {}", unsupported.feature);
}

Status Player::apply(const step::AddNode& add) {
  const auto resources = resources_of(add.resources);
  ALLOT_TRY(resources);
  const std::size_t tag = host_.nodes.size();
  NodeSpec spec{add.node,  *resources, add.rack,
                add.label, tag,        static_cast<unsigned>(tag % options_.streams)};
  const auto id = scheduler_.add_node(spec);
  ALLOT_TRY(id);
  host_.nodes.push_back({.id = *id, .spec = std::move(spec)});
  node_tags_[add.node] = tag;
  return {};
}

Status Player::apply(const step::ResizeNode& resize) {
  const auto node = node_named(resize.node);
  ALLOT_TRY(node);
  const auto resources = resources_of(resize.resources);
  ALLOT_TRY(resources);
  ALLOT_TRY(scheduler_.resize_node((*node)->id, *resources));
  (*node)->spec.resources = *resources;
  return {};
}

Status Player::apply(const step::RelabelNode& relabel) {
  const auto node = node_named(relabel.node);
  ALLOT_TRY(node);
  ALLOT_TRY(scheduler_.relabel_node((*node)->id, relabel.label));
  (*node)->spec.label = relabel.label;
  return {};
}

Status Player::apply(const step::DrainNode& drain) {
  const auto node = node_named(drain.node);
  ALLOT_TRY(node);
  ALLOT_TRY(scheduler_.drain_node((*node)->id, drain.draining));
  (*node)->draining = drain.draining;
  return {};
}

Status Player::apply(const step::RemoveNode& remove) {
  const auto node = node_named(remove.node);
  if (!node) return {};
  ALLOT_TRY(scheduler_.remove_node((*node)->id));
  forget_node(**node);
  return {};
}

Status Player::apply(const step::Beat& beat) {
  const auto found = node_named(beat.node);
  ALLOT_TRY(found);
  HostNode& node = **found;
  std::vector<ContainerId> completed;
  for (const std::string& name : beat.completed) {
    const std::optional<ContainerRef> container = container_named(name);
    if (!container) continue;
    if (container->node == node.id) {
      completed.push_back(container->container);
    } else {
      // Another node's: it must still have ended before this one is offered.
      scheduler_.complete({&*container, 1});
      scheduler_.settle();
    }
  }
  ALLOT_TRY(scheduler_.heartbeat({.node = node.id, .completed = completed, .launched = node.launched}));
  node.launched.clear();
  return {};
}

void Player::forget_node(HostNode& node) {
  node.live = false;
  node_tags_.erase(node.spec.name);
}

Result<HostNode*> Player::node_named(const std::string& name) {
  const auto tag = node_tags_.find(name);
  if (tag == node_tags_.end()) return fail(ErrorCode::not_found, "there is no node {}", name);
  return &host_.nodes[tag->second];
}

Result<Resources> Player::resources_of(const Counts& amounts) const {
  Resources resources;
  for (const auto& [name, amount] : amounts) {
    const auto type = scheduler_.resource_types().index_of(name);
    if (!type) return invalid("the resource type {} is not declared in yarn.resource-types", name);
    resources[*type] = amount;
  }
  return resources;
}

}  // namespace allot::bench
