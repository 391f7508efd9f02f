// Events and reports as text, so that a test can compare them whole.

#include <array>
#include <sstream>

#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

std::string word_for(const Event& event) {
  constexpr std::array kKinds{"granted",      "stop_requested", "ended",        "reserved",
                              "unreserved",   "offered",        "unknown_node", "orphan",
                              "node_expired", "app_activated",  "app_expired"};
  constexpr std::array kReasons{
      "", "(completed)", "(released)", "(handed_back)", "(app_finished)", "(node_lost)", "(unclaimed)"};
  return std::string(kKinds.at(static_cast<std::size_t>(event.kind))) +
         kReasons.at(static_cast<std::size_t>(event.reason));
}

template <class... Fields>
void write_line(std::ostream& out, const Fields&... fields) {
  ((out << fields << " | "), ...) << '\n';
}

void write_user(std::ostream& out, const UserReport& user) {
  write_line(out, user.user, user.active_apps, user.waiting_apps, user.oldest_wait.count());
  for (const UserPartitionMetrics& in : user.partitions) {
    write_line(out, user.user, in.label, in.allocated, in.reserved, in.pending, in.limit, in.available,
               in.am_used, in.containers);
  }
}

void write_queue(std::ostream& out, const QueueReport& queue) {
  write_line(out, queue.path, queue.leaf, queue.stopped, queue.allocated, queue.pending, queue.available,
             queue.containers, queue.active_apps, queue.waiting_apps, queue.oldest_wait.count(),
             queue.max_apps, queue.max_allocation);
  for (const PartitionMetrics& in : queue.partitions) {
    write_line(out, queue.path, in.label, in.guaranteed, in.maximum, in.allocated, in.reserved, in.pending,
               in.available, in.am_used, in.am_limit, in.used_ratio, in.reserved_ratio,
               in.absolute_used_ratio, in.absolute_reserved_ratio, in.containers, in.reserved_containers,
               in.pending_containers);
  }
  for (const UserReport& user : queue.users) write_user(out, user);
}

}  // namespace

std::string Events::story() const {
  std::string text;
  for (std::size_t begin = 0, end = 0; begin < all.size(); begin = end) {
    const std::string word = word_for(all[begin]);
    while (end < all.size() && word_for(all[end]) == word) ++end;
    text.append(text.empty() ? "" : " ").append(word);
    if (end - begin > 1) text.append("*").append(std::to_string(end - begin));
  }
  return text;
}

std::vector<Event> Events::of(EventKind kind) const {
  std::vector<Event> found = all;
  std::erase_if(found, [&](const Event& event) { return event.kind != kind; });
  return found;
}

Event Events::only(EventKind kind) const {
  if (of(kind).size() != 1) throw std::runtime_error("the events were: " + story());
  return of(kind).front();
}

Refs Events::grants() const {
  Refs refs;
  for (const Event& event : of(EventKind::granted)) refs.push_back(event.ref());
  return refs;
}

std::string Host::books() {
  scheduler().settle();
  std::ostringstream out;
  for (const QueueReport& each : scheduler().queues()) write_queue(out, each);
  for (const AppReport& app : scheduler().apps()) {
    write_line(out, app.id.value, app.tag, app.name, app.user, app.queue, app.priority, app.active,
               app.allocated, app.reserved, app.pending, app.headroom, app.containers);
  }
  for (const NodeReport& node : scheduler().nodes()) {
    write_line(out, node.name, node.tag, node.rack, node.label, node.total, node.allocated, node.available,
               node.containers, node.draining, node.reserved);
  }
  return out.str();
}

}  // namespace allot::api_test
