// The steps that concern one application.

#include <utility>

#include "bench/scenario/player.h"
#include "engine/support/errors.h"

namespace allot::bench {
namespace {

std::vector<Place> places_of(const Counts& counts) {
  std::vector<Place> places;
  places.reserve(counts.size());
  for (const auto& [name, count] : counts) places.push_back({name, count});
  return places;
}

}  // namespace

Status Player::apply(const step::Submit& submit) {
  if (app_tags_.contains(submit.app)) return fail(ErrorCode::duplicate, "the name {} is taken", submit.app);
  AppSpec spec{.user = submit.user,
               .queue = submit.queue,
               .name = submit.app,
               .priority = submit.priority,
               .label = submit.label,
               .lifetime = submit.lifetime,
               .workflow = submit.workflow,
               .tag = host_.apps.size()};
  if (submit.master) {
    const auto master = resources_of(*submit.master);
    ALLOT_TRY(master);
    spec.master = *master;
  }
  if (submit.groups) groups_[submit.user] = *submit.groups;
  spec.groups = groups_[submit.user];
  const auto id = scheduler_.submit(spec);
  ALLOT_TRY(id);
  app_tags_[submit.app] = spec.tag;
  host_.apps.push_back({.id = *id, .spec = std::move(spec)});
  return {};
}

Status Player::apply(const step::Ask& ask) {
  const auto app = app_named(ask.app);
  ALLOT_TRY(app);
  const auto size = resources_of(ask.resources);
  ALLOT_TRY(size);
  AskSpec spec{.app = (*app)->id,
               .size = *size,
               .count = ask.count,
               .key = ask.key,
               .change = AskChange::set,
               .label = ask.label,
               .hosts = places_of(ask.hosts),
               .racks = places_of(ask.racks),
               .relax_locality = ask.relax};
  ALLOT_TRY(scheduler_.ask(spec));
  (*app)->set_ask(std::move(spec));
  return {};
}

Status Player::apply(const step::Blacklist& change) {
  const auto app = app_named(change.app);
  ALLOT_TRY(app);
  ALLOT_TRY(scheduler_.blacklist((*app)->id, change.add, change.remove));
  (*app)->blacklist.insert(change.add.begin(), change.add.end());
  for (const std::string& place : change.remove) (*app)->blacklist.erase(place);
  return {};
}

Status Player::apply(const step::Move& move) {
  const auto app = app_named(move.app);
  ALLOT_TRY(app);
  return scheduler_.move((*app)->id, move.queue);
}

Status Player::apply(const step::SetPriority& change) {
  const auto app = app_named(change.app);
  ALLOT_TRY(app);
  return scheduler_.set_priority((*app)->id, change.priority);
}

Status Player::apply(const step::NewAttempt& attempt) {
  const auto app = app_named(attempt.app);
  ALLOT_TRY(app);
  ALLOT_TRY(scheduler_.restart_app((*app)->id, attempt.keep_containers));
  (*app)->asks.clear();
  (*app)->blacklist.clear();
  return {};
}

Status Player::apply(const step::Finish& finish) {
  if (const auto app = app_named(finish.app)) finish_app(**app);
  return {};
}

// settle() confirms the stop.
Status Player::apply(const step::Release& release) {
  if (const auto container = container_named(release.container)) scheduler_.stop({&*container, 1});
  return {};
}

void Player::finish_app(HostApp& app) {
  // It fails only if the application has expired meanwhile.
  if (std::exchange(app.live, false)) static_cast<void>(scheduler_.finish(app.id));
}

Result<HostApp*> Player::app_named(const std::string& name) {
  const auto tag = app_tags_.find(name);
  if (tag == app_tags_.end()) return fail(ErrorCode::not_found, "there is no application {}", name);
  HostApp& app = host_.apps[tag->second];
  if (!app.live) return fail(ErrorCode::not_found, "the application {} has ended", name);
  return &app;
}

std::optional<ContainerRef> Player::container_named(const std::string& name) const {
  const auto id = container_ids_.find(name);
  if (id == container_ids_.end()) return std::nullopt;
  return ContainerRef{host_.nodes[host_.containers.at(id->second).node_tag].id, id->second};
}

}  // namespace allot::bench
