#include "allot/scheduler.h"

#include <algorithm>
#include <utility>

#include "actors/core.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

Result<Options> with_defaults(Options options) {
  if (options.workers == 0) options.workers = std::max(options.threads, 1U);
  if (options.workers > kMaxWorkers)
    return invalid("{} workers or threads are more than the limit of {}", options.workers, kMaxWorkers);
  if (options.streams == 0 || options.streams > kMaxStreams)
    return invalid("the number of streams, {}, is not between 1 and {}", options.streams, kMaxStreams);
  if (options.backlog == 0) return invalid("a backlog of 0 would refuse every call");
  if (options.recovering && options.epoch == 0)
    return invalid("a recovering scheduler needs an epoch above that of the last one");
  return options;
}

// One result for each request, all under one hold of the lock.
template <class Request, class Answer>
std::vector<Answer> admit_each(Core& core, std::span<const Request> requests,
                               Answer (Admission::*call)(const Request&)) {
  if (const Status room = core.check_backlog(); !room)
    return std::vector<Answer>(requests.size(), room.error());
  return core.admit([&](Admission& admission) {
    std::vector<Answer> answers;
    answers.reserve(requests.size());
    for (const Request& request : requests) answers.push_back((admission.*call)(request));
    return answers;
  });
}

}  // namespace

Result<Scheduler> Scheduler::create(const Config& config, const Options& options) {
  const Result<Options> complete = with_defaults(options);
  ALLOT_TRY(complete);
  Result<PolicyPtr> policy = load_policy(config);
  ALLOT_TRY(policy);
  return Scheduler(std::make_unique<Core>(*complete, *std::move(policy)));
}

Scheduler::Scheduler(std::unique_ptr<Core> core) : core_(std::move(core)) {}
Scheduler::Scheduler(Scheduler&& other) noexcept = default;
Scheduler& Scheduler::operator=(Scheduler&& other) noexcept = default;
Scheduler::~Scheduler() = default;

Core& core_of(Scheduler& scheduler) { return *scheduler.core_; }

Status Scheduler::reload(const Config& config) {
  const auto attempt = [&](Admission& admission) { return admission.reload(config); };
  const Status first = core_->admit_unless_busy(attempt);
  // A leaf may look occupied only because its last application's end is still on its way.
  return first || first.error().code != ErrorCode::not_ready ? first : core_->admit_at_rest(attempt);
}

Status Scheduler::add_label(std::string_view label, bool exclusive) {
  return core_->admit([&](Admission& admission) { return admission.nodes().add_label(label, exclusive); });
}

const ResourceTypes& Scheduler::resource_types() const { return core_->types(); }

std::vector<std::string> Scheduler::warnings() const { return core_->hub().snapshot()->policy->warnings; }

Result<NodeId> Scheduler::add_node(const NodeSpec& spec) {
  return core_->admit_unless_busy([&](Admission& admission) { return admission.nodes().add(spec); });
}

Status Scheduler::resize_node(NodeId node, const Resources& resources) {
  return core_->admit_unless_busy(
      [&](Admission& admission) { return admission.nodes().resize(node, resources); });
}

Status Scheduler::relabel_node(NodeId node, std::string_view label) {
  return core_->admit_unless_busy(
      [&](Admission& admission) { return admission.nodes().relabel(node, label); });
}

Status Scheduler::drain_node(NodeId node, bool draining) {
  return core_->admit_unless_busy(
      [&](Admission& admission) { return admission.nodes().drain(node, draining); });
}

Status Scheduler::remove_node(NodeId node) {
  return core_->admit([&](Admission& admission) { return admission.nodes().remove(node, false); });
}

Status Scheduler::heartbeat(std::span<const Heartbeat> beats) { return core_->heartbeat(beats); }

Result<AppId> Scheduler::submit(const AppSpec& spec) {
  return core_->admit_unless_busy([&](Admission& admission) { return admission.submit(spec); });
}

std::vector<Result<AppId>> Scheduler::submit(std::span<const AppSpec> specs) {
  return admit_each(*core_, specs, &Admission::submit);
}

Status Scheduler::ask(const AskSpec& spec) {
  return core_->admit_unless_busy([&](Admission& admission) { return admission.ask(spec); });
}

std::vector<Status> Scheduler::ask(std::span<const AskSpec> specs) {
  return admit_each(*core_, specs, &Admission::ask);
}

Status Scheduler::blacklist(AppId app, std::span<const std::string> add,
                            std::span<const std::string> remove) {
  return core_->admit_unless_busy(
      [&](Admission& admission) { return admission.blacklist(app, add, remove); });
}

Status Scheduler::move(AppId app, std::string_view queue) {
  return core_->admit_unless_busy([&](Admission& admission) { return admission.move(app, queue); });
}

Status Scheduler::set_priority(AppId app, int priority) {
  return core_->admit_unless_busy(
      [&](Admission& admission) { return admission.set_priority(app, priority); });
}

Status Scheduler::restart_app(AppId app, bool keep_containers) {
  return core_->admit_unless_busy(
      [&](Admission& admission) { return admission.restart(app, keep_containers); });
}

Status Scheduler::finish(AppId app) {
  return core_->admit([&](Admission& admission) { return admission.finish(app); });
}

void Scheduler::complete(std::span<const ContainerRef> containers) {
  core_->order(containers, NodeOrder::Kind::complete);
}

void Scheduler::stop(std::span<const ContainerRef> containers) {
  core_->order(containers, NodeOrder::Kind::stop);
}

void Scheduler::hand_back(std::span<const ContainerRef> containers) {
  core_->order(containers, NodeOrder::Kind::hand_back);
}

Status Scheduler::recover_app(AppId id, const AppSpec& spec) {
  return core_->admit_unless_busy([&](Admission& admission) { return admission.recover_app(id, spec); });
}

Status Scheduler::recover_containers(std::span<const RecoveredContainer> containers) {
  return core_->admit([&](Admission& admission) { return admission.recover_containers(containers); });
}

Status Scheduler::finish_recovery() {
  return core_->admit_at_rest([](Admission& admission) { return admission.finish_recovery(); });
}

void Scheduler::advance(std::chrono::milliseconds now) {
  core_->admit([&](Admission& admission) {
    admission.advance(now);
    return true;
  });
}

std::size_t Scheduler::drain(std::vector<Event>& events, unsigned stream, std::chrono::microseconds wait) {
  return core_->drain(events, stream, wait);
}

bool Scheduler::work(unsigned worker) { return core_->hub().executor().work(worker); }

bool Scheduler::work() { return core_->hub().executor().work(); }

unsigned Scheduler::worker_of(NodeId node) const { return core_->hub().worker_of(node); }

void Scheduler::settle() {
  core_->admit_at_rest([](Admission&) { return true; });
}

Status Scheduler::audit() { return core_->audit(); }

}  // namespace allot
