#include "stress/host/host.h"

#include <cstdio>

namespace allot::stress {

void Host::perform(Action action) {
  random_ = Random(action.dice);
  switch (const Verb verb = action.verb) {
    case Verb::heartbeat:
      return heartbeat();
    case Verb::add_node:
      return add_node();
    case Verb::resize_node:
    case Verb::relabel_node:
    case Verb::drain_node:
    case Verb::remove_node:
      return change_node(verb);
    case Verb::complete:
    case Verb::stop:
    case Verb::hand_back:
      return order_container(verb);
    case Verb::submit:
    case Verb::recover_app:
      return submit(verb);
    case Verb::ask:
      return ask();
    case Verb::blacklist:
    case Verb::move:
    case Verb::set_priority:
    case Verb::restart_app:
    case Verb::finish:
      return change_app(verb);
    case Verb::recover_container:
      return recover_container();
    case Verb::finish_recovery:
    case Verb::reload:
    case Verb::add_label:
    case Verb::advance:
      return change_settings(verb);
    case Verb::report:
      return read_report();
    case Verb::audit:
      if (const Status books = scheduler_.audit(); !books)
        note({cluster_.stamp(), Call{.verb = verb, .text = books.error().message}});
      return;
    case Verb::work:
      // Of one worker, or the others fall behind by chance alone.
      if (plan_.options.threads == 0 || random_.one_in(8))
        scheduler_.work(random_.next() % plan_.options.workers);
      return;
    case Verb::drain:
      return drain(random_.next() % plan_.options.streams);
  }
}

void Host::note(Entry entry) {
  if (cluster_.trace) std::puts(describe(entry).c_str());
  history_.push_back(std::move(entry));
}

void Host::drain(unsigned stream) {
  const std::lock_guard in_order(cluster_.streams[stream]);
  events_.clear();
  const bool waits = plan_.options.threads > 0 && random_.one_in(8);
  scheduler_.drain(events_, stream, std::chrono::microseconds(waits ? 50 : 0));
  for (const Event& event : events_) {
    note({cluster_.stamp(), event});
    if (event.kind != EventKind::granted && event.kind != EventKind::ended) continue;
    NodeSlot& slot = cluster_.nodes.at(event.node_tag);
    const std::lock_guard lock(slot.mutex);
    if (event.kind == EventKind::granted) {
      slot.tasks.push_back({event.ref()});
    } else {
      std::erase_if(slot.tasks, [&](const Task& task) { return task.ref.container == event.container; });
      slot.last_ended = event.container;
    }
  }
}

void Host::change_settings(Verb verb) {
  const std::lock_guard lock(cluster_.settings);
  if (verb == Verb::reload) {
    const std::int64_t index = random_.next() % std::ssize(plan_.configurations);
    attempt({.verb = verb, .number = index},
            [&] { return scheduler_.reload(plan_.configurations[index].config); });
  } else if (verb == Verb::advance) {
    cluster_.now += random_.between(1, 1500);
    note({cluster_.stamp(), Call{.verb = verb, .number = cluster_.now}});
    scheduler_.advance(std::chrono::milliseconds(cluster_.now));
  } else if (verb == Verb::finish_recovery) {
    attempt({.verb = verb}, [&] { return scheduler_.finish_recovery(); });
    cluster_.recovering = false;
  } else if (plan_.labels) {
    const int label = random_.between(1, kLentLabel);
    attempt({.verb = verb, .label = label},
            [&] { return scheduler_.add_label(kLabels[label], label != kLentLabel); });
  }
}

// In flight a report may say almost anything, so these calls are here for the sanitizers, and for hangs.
void Host::read_report() {
  const int which = random_.between(0, 2);
  if (which == 0) scheduler_.queues();
  if (which == 1) scheduler_.apps();
  if (which == 2) scheduler_.nodes();
}

int Host::draw_label() { return plan_.labels && random_.one_in(2) ? random_.between(1, kLentLabel) : 0; }

Resources Host::draw_container_size() {
  Resources size{kGigabyte * random_.pick({1, 1, 1, 2, 2, 3, 4, 6}), 1};
  if (plan_.dominant) {
    size[kCores] = random_.pick({1, 1, 2, 3});
    size[kGpus] = random_.one_in(5) ? 1 : 0;
  }
  return size;
}

}  // namespace allot::stress
