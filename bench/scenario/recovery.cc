#include "bench/scenario/recovery.h"

#include "engine/support/errors.h"

namespace allot::bench {
namespace {

Status recover_nodes(Scheduler& scheduler, HostRecords& host) {
  for (const step::AddLabel& label : host.labels)
    ALLOT_TRY(scheduler.add_label(label.label, label.exclusive));
  for (HostNode& node : host.nodes) {
    if (!node.live) continue;
    const auto id = scheduler.add_node(node.spec);
    ALLOT_TRY(id);
    node.id = *id;
    if (node.draining) ALLOT_TRY(scheduler.drain_node(node.id));
  }
  return {};
}

Status recover_work(Scheduler& scheduler, const HostRecords& host) {
  for (const HostApp& app : host.apps) {
    if (app.live) ALLOT_TRY(scheduler.recover_app(app.id, app.spec));
  }
  std::vector<RecoveredContainer> containers;
  containers.reserve(host.containers.size());
  for (const auto& [id, container] : host.containers) {
    containers.push_back({.id = id,
                          .app = host.apps[container.app_tag].id,
                          .node = host.nodes[container.node_tag].id,
                          .size = container.size,
                          .key = container.key,
                          .master = container.master});
  }
  return scheduler.recover_containers(containers);
}

// As an application does when it finds that the scheduler has restarted.
Status ask_again(Scheduler& scheduler, const HostApp& app) {
  for (const auto& [key, ask] : app.asks) {
    if (ask.count > 0 || !ask.hosts.empty() || !ask.racks.empty()) ALLOT_TRY(scheduler.ask(ask));
  }
  if (app.blacklist.empty()) return {};
  return scheduler.blacklist(app.id, Names(app.blacklist.begin(), app.blacklist.end()));
}

}  // namespace

Result<Scheduler> recover_scheduler(HostRecords& host, Options options) {
  options.recovering = true;
  auto scheduler = Scheduler::create(host.config, options);
  ALLOT_TRY(scheduler);
  scheduler->advance(host.now);
  ALLOT_TRY(recover_nodes(*scheduler, host));
  ALLOT_TRY(recover_work(*scheduler, host));
  ALLOT_TRY(scheduler->finish_recovery());
  scheduler->settle();
  for (const HostApp& app : host.apps) {
    if (app.live) ALLOT_TRY(ask_again(*scheduler, app));
  }
  return scheduler;
}

}  // namespace allot::bench
