#include "bench/simulation/cluster.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "engine/support/errors.h"

namespace allot::bench {
namespace {

// Often enough that the calls in flight stay far below the scheduler's backlog.
constexpr std::size_t kNodesBetweenSettles = 4096;

std::string rack_of(const Machine& machine) {
  return machine.gpu_model.empty() ? NodeSpec{}.rack : "/" + machine.gpu_model;
}

bool accepts(const Job& job, const Machine& machine) {
  return job.gpu_models.empty() ||
         std::ranges::find(job.gpu_models, machine.gpu_model) != job.gpu_models.end();
}

Status adapt(Config& config, std::span<const Machine> machines) {
  Size largest;
  for (const Machine& machine : machines) {
    for (std::size_t type = 0; type < kTraceResources; ++type)
      largest[type] = std::max(largest[type], machine.size[type]);
  }
  const auto set_default = [&](const std::string& key, std::int64_t value) {
    if (!config.entries().contains(key)) config.set(key, std::to_string(value));
  };
  set_default("yarn.scheduler.maximum-allocation-mb", largest[kMemory]);
  set_default("yarn.scheduler.maximum-allocation-vcores", largest[kCores]);
  config.erase("yarn.nm.liveness-monitor.expiry-interval-ms")
      .erase("yarn.am.liveness-monitor.expiry-interval-ms")
      .erase("yarn.resourcemanager.rm.container-allocation.expiry-interval-ms");
  const auto declared = config.get("yarn.resource-types");
  ALLOT_TRY(declared);
  const std::string types = declared->value_or("");
  if (largest[kGpus] > 0 && !absl::StrContains(types, kGpuType)) {
    config.set("yarn.resource-types", types.empty() ? kGpuType : types + "," + kGpuType);
  }
  return {};
}

}  // namespace

Result<Cluster> Cluster::create(Config config, std::span<const Machine> machines, unsigned threads) {
  ALLOT_TRY(adapt(config, machines));
  // The caller's thread is one of `threads`: it works whenever it waits.
  Options options{.threads = threads - 1, .workers = threads};
  if (threads == 1) options.seed = 1;
  auto scheduler = Scheduler::create(config, options);
  ALLOT_TRY(scheduler);
  const auto calculator = config.get("yarn.scheduler.capacity.resource-calculator");
  ALLOT_TRY(calculator);
  Cluster cluster(*std::move(scheduler), machines);
  cluster.memory_only_ = !absl::StrContains(calculator->value_or(""), "Dominant");
  cluster.has_lifetimes_ = std::ranges::any_of(config.entries(), [](const auto& entry) {
    return entry.first.ends_with("-application-lifetime") && !entry.second.value.starts_with('-');
  });
  ALLOT_TRY(cluster.add_nodes());
  return cluster;
}

Cluster::Cluster(Scheduler scheduler, std::span<const Machine> machines)
    : scheduler_(std::move(scheduler)),
      machines_(machines),

      gpu_type_(scheduler_.resource_types().index_of(kGpuType)) {
  std::map<std::tuple<std::int64_t, std::int64_t, std::int64_t, std::string>, std::size_t> known;
  for (const Machine& machine : machines) {
    const Size& size = machine.size;
    const auto [kind, fresh] =
        known.try_emplace({size[kMemory], size[kCores], size[kGpus], machine.gpu_model}, kinds_.size());
    if (fresh) kinds_.push_back(machine);
    kind_of_.push_back(kind->second);
  }
}

Status Cluster::add_nodes() {
  for (const Machine& machine : machines_) {
    const auto id = scheduler_.add_node({.name = machine.name,
                                         .resources = resources_of(machine.size),
                                         .rack = rack_of(machine),
                                         .tag = nodes_.size()});
    if (!id) return fail(id.error().code, "node {}: {}", machine.name, id.error().message);
    nodes_.push_back(*id);
    if (nodes_.size() % kNodesBetweenSettles == 0) scheduler_.settle();
  }
  scheduler_.settle();
  return {};
}

Resources Cluster::resources_of(const Size& size) const {
  Resources resources{size[kMemory], size[kCores]};
  if (gpu_type_) resources[*gpu_type_] = size[kGpus];
  return resources;
}

Status Cluster::check_fit(const Job& job) const {
  const auto holds = [&](const Machine& machine) {
    return accepts(job, machine) && fits_in(job.size, machine.size);
  };
  if (std::ranges::any_of(kinds_, holds)) return {};
  return invalid("no node{} can hold {}", job.gpu_models.empty() ? "" : " of its GPU models",
                 describe(job.size));
}

std::vector<std::string> Cluster::racks_unfit_for(const Job& job) const {
  std::set<std::string> racks;
  for (const Machine& machine : kinds_) {
    if (!accepts(job, machine)) racks.insert(rack_of(machine));
  }
  return {racks.begin(), racks.end()};
}

}  // namespace allot::bench
