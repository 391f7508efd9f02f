#include "bench/simulation/simulation.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

#include "bench/simulation/admission.h"
#include "bench/simulation/offer_rounds.h"
#include "engine/support/errors.h"

namespace allot::bench {
namespace {

constexpr std::int64_t kRoundsBetweenProgress = 256;
// Often enough that calls in flight and unread events stay far below the scheduler's backlog.
constexpr std::int64_t kSubmitsBetweenExchanges = 1024;

// Time moves in heartbeat intervals. In each, tasks end, then jobs are submitted, then nodes are offered.
class Simulation {
 public:
  Simulation(Cluster& cluster, std::span<const Job> jobs, const SimulationOptions& options)
      : cluster_(cluster),
        scheduler_(cluster.scheduler()),
        jobs_(jobs),
        options_(options),
        outcomes_(jobs.size()),
        admission_(cluster, jobs, outcomes_, options.users),
        rounds_(cluster, !options.every_heartbeat) {}

  SimulationResult run() && {
    const Millis begin = jobs_.empty() ? Millis() : jobs_.front().arrival;
    now_ = round_up(begin);
    for (std::int64_t round = 1;; ++round) {
      scheduler_.advance(now_);
      end_tasks();
      submit_jobs();
      if (admission_.resolved() == jobs_.size()) break;
      offer_nodes();
      now_ = next_moment();
      if (options_.progress && round % kRoundsBetweenProgress == 0)
        options_.progress(now_ - begin, admission_.resolved());
    }
    exchange();
    return {std::move(outcomes_), now_ - begin, heartbeats_, check_books()};
  }

 private:
  [[nodiscard]] Millis round_up(Millis time) const {
    return (time + options_.heartbeat - Millis(1)) / options_.heartbeat * options_.heartbeat;
  }

  [[nodiscard]] std::int64_t tasks_pending() const { return admission_.tasks_asked() - tasks_started_; }

  void end_tasks() {
    if (!ends_.empty() && ends_.begin()->first <= now_)
      scheduler_.complete(ends_.extract(ends_.begin()).mapped());
    exchange();
  }

  void submit_jobs() {
    for (; arrived_ < jobs_.size() && jobs_[arrived_].arrival <= now_; ++arrived_)
      admission_.arrive(arrived_);
    std::int64_t submits = 0;
    while (admission_.submit_next()) {
      if (++submits % kSubmitsBetweenExchanges == 0) exchange();
    }
    if (submits > 0) exchange();
  }

  void offer_nodes() {
    rounds_.begin_round();
    for (std::span<const Heartbeat> beats; !(beats = rounds_.next_batch(tasks_pending())).empty();) {
      [[maybe_unused]] const Status sent = scheduler_.heartbeat(beats);
      assert(sent);
      heartbeats_ += std::ssize(beats);
      exchange();
      rounds_.end_batch();
    }
  }

  // After a round that changed nothing, the next would be the same until a task ends or a job arrives.
  Millis next_moment() {
    const bool quiet = !rounds_.round_changed_anything();
    const bool stalled = quiet && tasks_running_ == 0 && admission_.live() > 0;
    if (stalled) admission_.give_up_oldest();
    const bool may_expire = cluster_.has_lifetimes() && admission_.live() > 0;
    const bool may_grant = !quiet && tasks_pending() > 0;
    if (stalled || may_expire || may_grant || options_.every_heartbeat) return now_ + options_.heartbeat;
    assert(!ends_.empty() || arrived_ < jobs_.size());
    return std::min(ends_.empty() ? Millis::max() : ends_.begin()->first,
                    arrived_ == jobs_.size() ? Millis::max() : round_up(jobs_[arrived_].arrival));
  }

  // Runs the scheduler and answers its events, until no answer has called it again.
  void exchange() {
    do {
      called_ = false;
      events_.clear();
      scheduler_.settle();
      while (scheduler_.drain(events_) > 0) continue;
      for (const Event& event : events_) answer(event);
    } while (called_);
  }

  void answer(const Event& event) {
    if (event.kind == EventKind::granted) {
      start_task(event);
    } else if (event.kind == EventKind::ended) {
      end_task(event);
    } else if (event.kind == EventKind::reserved || event.kind == EventKind::unreserved) {
      rounds_.note_reservation(event.node_tag, event.kind == EventKind::reserved);
    } else if (event.kind == EventKind::stop_requested) {
      const ContainerRef container = event.ref();
      scheduler_.complete({&container, 1});
      called_ = true;
    } else if (event.kind == EventKind::app_expired) {
      admission_.expire(event.app_tag);
      called_ = true;
    }
  }

  [[nodiscard]] double age_ms(const Job& job) const {
    return static_cast<double>((now_ - job.arrival).count());
  }

  void start_task(const Event& grant) {
    const Job& job = jobs_[grant.app_tag];
    JobOutcome& outcome = outcomes_[grant.app_tag];
    if (outcome.tasks_started++ == 0) {
      outcome.started = now_;
      outcome.task_size = cluster_.size_of(*grant.size);
    }
    outcome.task_wait_ms += age_ms(job);
    outcome.task_run_ms -= age_ms(job);
    ++tasks_started_;
    ++tasks_running_;
    rounds_.note_grant(grant.node_tag, outcome.task_size);
    ends_[now_ + std::max(options_.heartbeat, round_up(job.duration))].push_back(grant.ref());
  }

  void end_task(const Event& end) {
    const Job& job = jobs_[end.app_tag];
    JobOutcome& outcome = outcomes_[end.app_tag];
    outcome.task_run_ms += age_ms(job);
    --tasks_running_;
    rounds_.note_end(end.node_tag, outcome.task_size);
    if (end.reason != EndReason::completed || ++outcome.tasks_done < job.tasks || outcome.refusal) return;
    admission_.finish(end.app_tag, now_);
    called_ = true;
  }

  Status check_books() {
    ALLOT_TRY(scheduler_.audit());
    if (tasks_running_ != 0) return invalid("{} tasks were granted and never ended", tasks_running_);
    for (const QueueReport& queue : scheduler_.queues()) {
      const PartitionMetrics& metrics = queue.partitions.front();
      if (metrics.used() == Resources{} && metrics.pending == Resources{} &&
          queue.active_apps + queue.waiting_apps == 0)
        continue;
      return invalid("{} is not empty after the last job", queue.path);
    }
    return {};
  }

  Cluster& cluster_;
  Scheduler& scheduler_;
  std::span<const Job> jobs_;
  const SimulationOptions& options_;
  std::vector<JobOutcome> outcomes_;
  Admission admission_;
  OfferRounds rounds_;
  Millis now_{};
  std::size_t arrived_ = 0;
  std::map<Millis, std::vector<ContainerRef>> ends_;
  std::vector<Event> events_;
  bool called_ = false;
  std::int64_t tasks_started_ = 0;
  std::int64_t tasks_running_ = 0;
  std::int64_t heartbeats_ = 0;
};

}  // namespace

SimulationResult simulate(Cluster& cluster, std::span<const Job> jobs, const SimulationOptions& options) {
  return Simulation(cluster, jobs, options).run();
}

}  // namespace allot::bench
