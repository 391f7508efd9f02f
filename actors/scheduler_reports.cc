#include <algorithm>

#include "actors/core.h"
#include "actors/worker/gather.h"
#include "allot/scheduler.h"
#include "engine/metrics/queue_metrics.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

AppErrand report_into(AppReport& report, Countdown& countdown) {
  return [&](Worker&, App& app) {
    report = report_app(app);
    countdown.arrive();
  };
}

}  // namespace

std::vector<QueueReport> Scheduler::queues() {
  core_->wait_while_paused();
  std::vector<LeafReading> leaves = gather<LeafReading>(
      core_->hub(), [](Worker& worker, auto& found) { found = read_leaves(worker.shard()); });
  return report_queues(*core_->hub().snapshot(), std::move(leaves));
}

std::vector<AppReport> Scheduler::apps() {
  std::vector<AppReport> reports;
  const auto countdown = core_->admit([&](Admission& admission) {
    const std::vector<AppId> ids = admission.app_ids();
    reports.resize(ids.size());
    auto left = std::make_unique<Countdown>(ids.size());
    for (std::size_t at = 0; at < ids.size(); ++at) {
      [[maybe_unused]] const Status sent = admission.visit(ids[at], report_into(reports[at], *left));
      assert(sent);
    }
    return left;
  });
  countdown->wait(core_->hub());
  return reports;
}

Result<AppReport> Scheduler::app(AppId id) {
  AppReport report;
  Countdown countdown(1);
  ALLOT_TRY(core_->admit(
      [&](Admission& admission) { return admission.visit(id, report_into(report, countdown)); }));
  countdown.wait(core_->hub());
  return report;
}

std::vector<NodeReport> Scheduler::nodes() {
  core_->wait_while_paused();
  std::vector<NodeReport> reports = gather<NodeReport>(core_->hub(), [](Worker& worker, auto& found) {
    worker.for_each_node(
        [&](const NodeActor& node) { found.push_back(node.report(worker.shard().snapshot())); });
  });
  std::ranges::sort(reports, {}, [](const NodeReport& node) { return index_of(node.id); });
  return reports;
}

}  // namespace allot
