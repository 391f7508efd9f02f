// Calls about applications.

#include <fmt/core.h>

#include "stress/host/host.h"

namespace allot::stress {

void Host::submit(Verb verb) {
  const int index = random_.between(0, plan_.apps - 1);
  AppSlot& slot = cluster_.apps[index];
  const std::lock_guard lock(slot.mutex);
  if (slot.live) return;
  Call call{.verb = verb, .app = {index + 1U}, .label = draw_label(), .number = random_.between(0, 2)};
  call.text = random_.among(plan_.leaves);
  if (verb == Verb::recover_app ? recovered_with_master(call.app) : random_.one_in(2))
    call.size = {kGigabyte * random_.between(1, 2), 1};

  AppSpec spec{.user = fmt::format("u{}", random_.between(0, 2)),
               .queue = call.text,
               .priority = static_cast<int>(call.number),
               .label = std::string(kLabels[call.label]),
               .stream = random_.next() % plan_.options.streams};
  if (call.size != Resources{}) spec.master = call.size;
  if (plan_.apps_expire && random_.one_in(3)) spec.lifetime = std::chrono::seconds(2);
  const std::uint64_t stamp = cluster_.stamp();
  if (verb == Verb::recover_app) {
    if (!scheduler_.recover_app(call.app, spec)) return;
  } else {
    const Result<AppId> id = scheduler_.submit(spec);
    if (!id) return;
    call.app = *id;
  }
  slot.id = call.app;
  slot.live = true;
  note({stamp, std::move(call)});
}

void Host::ask() {
  AppSlot& slot = random_.among(cluster_.apps);
  const std::lock_guard lock(slot.mutex);
  const int label = draw_label();
  AskSpec spec{.app = slot.id,
               .size = draw_container_size(),
               .count = random_.pick({0, 1, 1, 2, 3, 5, 12}),
               .key = {random_.between(1, 2), random_.between(0, 1)},
               .change = random_.pick(
                   {AskChange::add, AskChange::add, AskChange::add, AskChange::cancel, AskChange::set}),
               .label = std::string(kLabels[label])};
  if (random_.one_in(5)) {
    const int node = random_.between(0, plan_.nodes - 1);
    spec.hosts = {{fmt::format("n{}", node), spec.count}};
    spec.racks = {{fmt::format("/r{}", node % 2), spec.count}};
    spec.relax_locality = !random_.one_in(4);
  }
  attempt({.verb = Verb::ask,
           .app = spec.app,
           .size = spec.size,
           .label = label,
           .key = spec.key,
           .change = spec.change,
           .number = spec.count,
           .flag = !spec.relax_locality},
          [&] {
            Status status = scheduler_.ask(spec);
            // Frees the slot of an application that has expired.
            if (!status && status.error().code == ErrorCode::not_found && label == 0) slot.live = false;
            return status;
          });
}

void Host::change_app(Verb verb) {
  AppSlot& slot = random_.among(cluster_.apps);
  const std::lock_guard lock(slot.mutex);
  Call call{.verb = verb, .app = slot.id};
  if (verb == Verb::blacklist) {
    const std::array names{fmt::format("n{}", random_.between(0, plan_.nodes - 1))};
    attempt(call, [&] { return scheduler_.blacklist(call.app, names); });
  } else if (verb == Verb::move) {
    call.text = random_.among(plan_.leaves);
    attempt(call, [&] { return scheduler_.move(call.app, call.text); });
  } else if (verb == Verb::set_priority) {
    call.number = random_.between(0, 9);
    attempt(call, [&] { return scheduler_.set_priority(call.app, static_cast<int>(call.number)); });
  } else if (verb == Verb::restart_app) {
    call.flag = random_.one_in(2);
    attempt(call, [&] { return scheduler_.restart_app(call.app, call.flag); });
  } else {
    finish(call.app);
    slot.live = false;
  }
}

void Host::finish(AppId app) {
  attempt({.verb = Verb::finish, .app = app}, [&] { return scheduler_.finish(app); });
}

}  // namespace allot::stress
