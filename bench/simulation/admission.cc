#include "bench/simulation/admission.h"

#include "engine/support/errors.h"

namespace allot::bench {

Admission::Admission(Cluster& cluster, std::span<const Job> jobs, std::span<JobOutcome> outcomes,
                     std::int64_t users)
    : cluster_(cluster),
      router_(cluster),
      jobs_(jobs),
      outcomes_(outcomes),
      users_(users),
      routes_(jobs.size()) {}

void Admission::arrive(std::size_t job) {
  if (const Status fits = cluster_.check_fit(jobs_[job]); !fits) return refuse(job, fits.error().message);
  const auto queue =
      jobs_[job].queue.empty() ? router_.choose(jobs_[job].size, {}) : Result(jobs_[job].queue);
  if (!queue) return refuse(job, queue.error().message);
  routes_[job].queue = *queue;
  join_line(job);
}

bool Admission::submit_next() {
  if (ready_.empty()) return false;
  const std::size_t job = ready_.extract(ready_.begin()).value();
  auto [queue, user] = line_of(job);
  // The simulated nodes have no labels, so a queue's default label must not apply.
  const auto app = cluster_.scheduler().submit(
      {.user = std::move(user), .queue = std::move(queue), .name = jobs_[job].name, .label = "", .tag = job});
  // With no application left to end, a limit will never lift.
  if (!app && app.error().code == ErrorCode::limit && !live_.empty()) {
    ++outcomes_[job].retries;
    held_back_.insert(job);
    return true;
  }
  leave_line(job);
  if (const Status started = app ? start(job, *app) : app.status(); !started)
    try_elsewhere(job, started.error().message);
  return true;
}

Status Admission::start(std::size_t job, AppId app) {
  Scheduler& scheduler = cluster_.scheduler();
  const Job& wanted = jobs_[job];
  live_[job] = app;
  tasks_asked_ += wanted.tasks;
  const auto report = scheduler.app(app);  // A mapping rule may have chosen another queue.
  ALLOT_TRY(report);
  outcomes_[job].queue = report->queue;
  ALLOT_TRY(router_.check(report->queue, wanted.size));
  if (const auto racks = cluster_.racks_unfit_for(wanted); !racks.empty())
    ALLOT_TRY(scheduler.blacklist(app, racks));
  return scheduler.ask(
      {.app = app, .size = cluster_.resources_of(wanted.size), .count = wanted.tasks, .label = ""});
}

void Admission::finish(std::size_t job, Millis now) {
  retire(job);
  outcomes_[job].finished = now;
  ++resolved_;
}

void Admission::expire(std::size_t job) {
  if (!live_.contains(job)) return;
  retire(job);
  refuse(job, "it outlived the application lifetime of " + outcomes_[job].queue);
}

void Admission::give_up_oldest() {
  const std::size_t job = live_.begin()->first;
  try_elsewhere(job, fmt::format("the limits of {} let no task of {} start, even on an idle cluster",
                                 outcomes_[job].queue, describe(jobs_[job].size)));
}

void Admission::retire(std::size_t job) {
  // It fails only if the application has expired.
  static_cast<void>(cluster_.scheduler().finish(live_.extract(job).mapped()));
  tasks_asked_ -= jobs_[job].tasks - outcomes_[job].tasks_started;
  ready_.merge(held_back_);
}

void Admission::try_elsewhere(std::size_t job, const std::string& why) {
  if (live_.contains(job)) {
    retire(job);
    cluster_.scheduler().settle();  // Frees its place under the application limits.
  }
  if (!jobs_[job].queue.empty() || outcomes_[job].started) return refuse(job, why);
  Route& route = routes_[job];
  route.tried.push_back(route.queue);
  const auto queue = router_.choose(jobs_[job].size, route.tried);
  if (!queue) return refuse(job, why);
  route.queue = *queue;
  outcomes_[job].queue.clear();
  join_line(job);
}

void Admission::refuse(std::size_t job, const std::string& why) {
  outcomes_[job].refusal = why;
  ++resolved_;
}

Admission::LineKey Admission::line_of(std::size_t job) const {
  const std::string& user = jobs_[job].user;
  return {routes_[job].queue, user.empty() ? fmt::format("user{}", job % users_) : user};
}

void Admission::join_line(std::size_t job) {
  std::set<std::size_t>& line = lines_[line_of(job)];
  const bool first = line.empty() || job < *line.begin();
  if (first && !line.empty()) {
    ready_.erase(*line.begin());
    held_back_.erase(*line.begin());
  }
  line.insert(job);
  if (first) ready_.insert(job);
}

void Admission::leave_line(std::size_t job) {
  std::set<std::size_t>& line = lines_[line_of(job)];
  line.erase(job);
  if (!line.empty()) ready_.insert(*line.begin());
}

}  // namespace allot::bench
