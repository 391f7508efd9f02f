#include "bench/scenario/transcript.h"

#include <ostream>

#include "bench/io/json_output.h"

namespace allot::bench {
namespace {

const char* name_of(Locality locality) {
  switch (locality) {
    case Locality::host:
      return "host";
    case Locality::rack:
      return "rack";
    case Locality::off_switch:
      break;
  }
  return "off-switch";
}

const char* name_of(EndReason reason) {
  switch (reason) {
    case EndReason::completed:
      return "completed";
    case EndReason::released:
      return "released";
    case EndReason::handed_back:
      return "handed-back";
    case EndReason::app_finished:
      return "app-finished";
    case EndReason::node_lost:
      return "node-lost";
    case EndReason::unclaimed:
      return "unclaimed";
    case EndReason::none:
      break;
  }
  return "none";
}

class Record {
 public:
  Record(std::size_t line, const char* event) { set("line", line).set("event", event); }

  template <class T>
  Record& set(const char* field, const T& value) {
    json_[field] = value;
    return *this;
  }

  Record& set(const char* field, const Resources& amount, const ResourceTypes& types) {
    return set(field, to_json(amount, types));
  }

  void write(std::ostream& out) const { out << to_line(json_); }

 private:
  Json json_;
};

Record record_of(std::size_t line, const Outcome& outcome, const ResourceTypes& types) {
  switch (outcome.kind) {
    case EventKind::granted:
      return Record(line, "grant")
          .set("container", outcome.container)
          .set("node", outcome.node)
          .set("priority", outcome.key.priority)
          .set("id", outcome.key.id)
          .set("resources", outcome.size, types)
          .set("locality", name_of(outcome.locality));
    case EventKind::ended:
      return Record(line, "end").set("container", outcome.container).set("reason", name_of(outcome.reason));
    case EventKind::reserved:
      return Record(line, "reserve")
          .set("app", outcome.app)
          .set("node", outcome.node)
          .set("resources", outcome.size, types);
    case EventKind::unreserved:
      return Record(line, "unreserve").set("app", outcome.app).set("node", outcome.node);
    case EventKind::node_expired:
      return Record(line, "expire").set("node", outcome.node);
    default:
      return Record(line, "expire").set("app", outcome.app);
  }
}

Record record_of(std::size_t line, const QueueReport& queue, const PartitionMetrics& metrics,
                 const ResourceTypes& types) {
  return Record(line, "queue")
      .set("queue", queue.path)
      .set("label", metrics.label)
      .set("guaranteed", metrics.guaranteed, types)
      .set("maximum", metrics.maximum, types)
      .set("used", metrics.used(), types)
      .set("reserved", metrics.reserved, types)
      .set("pending", metrics.pending, types)
      .set("allocated", metrics.allocated, types)
      .set("available", metrics.available, types)
      .set("am_used", metrics.am_used, types)
      .set("am_limit", metrics.am_limit, types)
      .set("used_ratio", metrics.used_ratio)
      .set("reserved_ratio", metrics.reserved_ratio)
      .set("absolute_used_ratio", metrics.absolute_used_ratio)
      .set("absolute_reserved_ratio", metrics.absolute_reserved_ratio)
      .set("containers", metrics.containers)
      .set("reserved_containers", metrics.reserved_containers)
      .set("pending_containers", metrics.pending_containers)
      .set("active_apps", queue.active_apps)
      .set("waiting_apps", queue.waiting_apps)
      .set("oldest_wait_ms", queue.oldest_wait.count());
}

void write_users(std::ostream& out, std::size_t line, const QueueReport& queue, const ResourceTypes& types) {
  for (const UserReport& user : queue.users) {
    for (const UserPartitionMetrics& metrics : user.partitions) {
      if (metrics.used() == Resources{}) continue;
      Record(line, "user")
          .set("queue", queue.path)
          .set("label", metrics.label)
          .set("user", user.user)
          .set("used", metrics.used(), types)
          .set("pending", metrics.pending, types)
          .set("limit", metrics.limit, types)
          .write(out);
    }
  }
}

}  // namespace

void write_refusal(std::ostream& out, std::size_t line, const Error& why) {
  Record(line, "refused").set("why", why.message).write(out);
}

void write_outcomes(std::ostream& out, std::size_t line, std::span<const Outcome> outcomes,
                    const ResourceTypes& types) {
  for (const Outcome& outcome : outcomes) record_of(line, outcome, types).write(out);
}

void write_books(std::ostream& out, std::size_t line, Scheduler& scheduler) {
  const ResourceTypes& types = scheduler.resource_types();
  for (const QueueReport& queue : scheduler.queues()) {
    for (const PartitionMetrics& metrics : queue.partitions)
      record_of(line, queue, metrics, types).write(out);
    write_users(out, line, queue, types);
  }
  for (const AppReport& app : scheduler.apps()) {
    Record(line, "app")
        .set("app", app.name)
        .set("queue", app.queue)
        .set("active", app.active)
        .set("priority", app.priority)
        .set("headroom", app.headroom, types)
        .write(out);
  }
}

}  // namespace allot::bench
