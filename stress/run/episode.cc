#include "stress/run/episode.h"

#include <algorithm>
#include <cstdio>
#include <thread>

#include "stress/model/violation.h"

namespace allot::stress {
namespace {

Scheduler create_scheduler(const Plan& plan) {
  Result<Scheduler> made = Scheduler::create(plan.configurations.front().config, plan.options);
  if (!made) throw Violation("the configuration was refused: " + made.error().message);
  return *std::move(made);
}

}  // namespace

void Totals::add(const Totals& other) {
  seeds += other.seeds;
  calls += other.calls;
  events += other.events;
  grants += other.grants;
  rests += other.rests;
  mix_in(other.digest);
}

Episode::Episode(const Plan& plan, unsigned hosts, bool trace)
    : plan_(plan),
      scheduler_(create_scheduler(plan)),
      cluster_(plan, scheduler_),
      hosts_(hosts, Host(cluster_)),
      model_(plan) {
  cluster_.trace = trace;
}

Totals Episode::run() {
  for (const Phase& phase : plan_.phases) {
    perform(phase);
    if (cluster_.recovering) {
      // An orphan or a heartbeat's answer from before the end of recovery must be read as such.
      scheduler_.settle();
      check_history();
      hosts_.front().perform({Verb::finish_recovery});
    }
    come_to_rest();
  }
  serve_all_that_fits();
  totals_.seeds = 1;
  totals_.grants = model_.grants();
  return totals_;
}

void Episode::perform(const Phase& phase) {
  const auto take_share = [&](std::size_t host) {
    for (std::size_t at = host; at < phase.size(); at += hosts_.size()) hosts_[host].perform(phase[at]);
  };
  std::vector<std::jthread> others;
  for (std::size_t host = 1; host < hosts_.size(); ++host) others.emplace_back(take_share, host);
  take_share(0);
}

void Episode::come_to_rest() {
  const Status books = scheduler_.audit();
  check_history();
  if (cluster_.trace) std::puts("(at rest)");
  if (!books) throw Violation("the audit failed: " + books.error().message);
  reports_ = {scheduler_.nodes(), scheduler_.apps(), scheduler_.queues()};
  model_.come_to_rest(reports_);
  ++totals_.rests;
}

void Episode::check_history() {
  for (unsigned stream = 0; stream < plan_.options.streams; ++stream) hosts_.front().drain(stream);
  std::vector<History> histories;
  std::vector<const Entry*> merged;
  for (Host& host : hosts_) {
    for (const Entry& entry : histories.emplace_back(host.take_history())) merged.push_back(&entry);
  }
  // Only the heartbeats of one call share a stamp.
  std::ranges::sort(merged, {}, [](const Entry* entry) { return std::pair(entry->stamp, entry); });
  for (const Entry* entry : merged) {
    model_.apply(*entry);
    const Event* event = std::get_if<Event>(&entry->what);
    ++(event == nullptr ? totals_.calls : totals_.events);
    if (event == nullptr) continue;
    for (const std::uint64_t part : {entry->stamp, static_cast<std::uint64_t>(event->kind), event->node.value,
                                     event->app.value, event->container.value})
      totals_.mix_in(part);
  }
}

}  // namespace allot::stress
