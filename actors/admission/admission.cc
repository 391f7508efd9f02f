// Calls about an application that has been admitted.

#include "actors/admission/admission.h"

#include <algorithm>

#include "actors/worker/worker.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

std::vector<PlaceId> place_ids(std::span<const std::string> names) {
  std::vector<PlaceId> ids(names.size());
  std::ranges::transform(names, ids.begin(), place_id);
  return ids;
}

}  // namespace

Admission::Admission(Hub& hub)
    : hub_(hub),
      outbox_(hub),
      policy_(hub.snapshot()->policy),
      recovering_(hub.options().recovering),
      last_id_{std::uint64_t{hub.options().epoch} << AppId::kEpochShift},
      nodes_(hub),
      asks_(nodes_) {}

Result<Admission::Record*> Admission::find(AppId id) {
  const auto found = records_.find(id.value);
  if (found == records_.end())
    return fail(ErrorCode::not_found, "there is no application with the id {:#x}", id.value);
  return &found->second;
}

Result<Admission::Record*> Admission::find_with_master(AppId id) {
  Result<Record*> record = find(id);
  ALLOT_TRY(record);
  const AppFacts& facts = (*record)->app->facts;
  if (facts.master_size != nullptr && facts.master_since.load(std::memory_order_relaxed) < 0 &&
      !recovering_) {
    return fail(ErrorCode::not_ready, "the application's master has not been granted yet");
  }
  (*record)->last_call = hub_.now();
  return record;
}

void Admission::send(const Record& record, AppErrand errand) {
  outbox_.to(record.worker)
      .errands.emplace_back([app = record.app, errand = std::move(errand)](Worker& worker) mutable {
        worker.apps().await(std::move(app), std::move(errand));
      });
}

Status Admission::visit(AppId id, AppErrand errand) {
  const Result<Record*> record = find(id);
  if (record) send(**record, std::move(errand));
  return record.status();
}

void Admission::settle() {
  post();
  hub_.help_until_at_rest();
}

AskChecker::Asker Admission::asker_for(const Record& record) const {
  return {*policy_, policy_->queue(record.seat.leaf), record.label, recovering_};
}

Status Admission::ask(const AskSpec& spec) {
  const Result<Record*> found = find_with_master(spec.app);
  ALLOT_TRY(found);
  Record& record = **found;
  Result<AskEdit> edit = asks_.check(asker_for(record), spec);
  ALLOT_TRY(edit);
  if (std::ranges::find(record.asked_in, edit->partition) == record.asked_in.end())
    record.asked_in.push_back(edit->partition);
  send(record, [edit = *std::move(edit)](Worker&, App& app) {
    // A call that was checked just before the master was lost must not replace the ask for the next.
    if (!app.awaits_master || edit.key != kMasterAsk) app.leaf->edit_ask(app, edit);
  });
  return {};
}

Status Admission::blacklist(AppId id, std::span<const std::string> add, std::span<const std::string> remove) {
  const Result<Record*> record = find_with_master(id);
  ALLOT_TRY(record);
  send(**record, [added = place_ids(add), removed = place_ids(remove)](Worker&, App& app) {
    app.blacklist.insert(added.begin(), added.end());
    for (const PlaceId place : removed) app.blacklist.erase(place);
  });
  return {};
}

Status Admission::set_priority(AppId id, int priority) {
  const Result<Record*> found = find(id);
  ALLOT_TRY(found);
  const Record& record = **found;
  const Result<int> allowed =
      app_priority(*policy_, record.seat.leaf, {.user = record.seat.user, .groups = record.groups}, priority);
  ALLOT_TRY(allowed);
  send(record, [priority = *allowed](Worker&, App& app) { app.leaf->set_priority(app, priority); });
  return {};
}

Status Admission::restart(AppId id, bool keep_containers) {
  if (recovering_) return fail(ErrorCode::not_ready, "a new attempt must wait for the end of recovery");
  const Result<Record*> record = find(id);
  ALLOT_TRY(record);
  ALLOT_TRY(hub_.check_stream((*record)->app->facts.stream));
  (*record)->app->facts.master_since.store(-1, std::memory_order_relaxed);
  send(**record,
       [keep_containers](Worker& worker, App& app) { restart_attempt(worker, app, keep_containers); });
  return {};
}

// Its user stays active until those who take its place have been let in, as in YARN.
Status Admission::finish(AppId id) {
  const Result<Record*> found = find(id);
  ALLOT_TRY(found);
  Record& record = **found;
  send(record, finish_app);
  counts_.remove(*policy_, record.seat);
  if (record.seat.running) promote();
  send(record, [](Worker&, App& app) { app.leaf->retire(app); });
  if (record.deadline) deadlines_.erase({*record.deadline, id});
  records_.erase(id.value);
  return {};
}

void Admission::promote() {
  if (recovering_) return;
  counts_.promote(*policy_, [&](const Seat& seat) {
    send(records_.at(seat.id.value), [](Worker&, App& app) { app.leaf->start(app); });
  });
}

std::vector<AppId> Admission::app_ids() const {
  std::vector<AppId> ids;
  ids.reserve(records_.size());
  for (const auto& [id, record] : records_) ids.push_back({id});
  std::ranges::sort(ids);
  return ids;
}

}  // namespace allot
