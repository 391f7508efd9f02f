#include "actors/core.h"

#include <algorithm>
#include <utility>

#include "actors/node/heartbeat_orders.h"
#include "actors/runtime/backoff.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

// Calls `each(stream, count)` for each run of heartbeats that share a stream.
template <class Each>
void for_each_run(std::span<const Heartbeat> beats, Each each) {
  for (std::size_t begin = 0, end = 0; begin < beats.size(); begin = end) {
    const unsigned stream = stream_of(beats[begin].node);
    while (end < beats.size() && stream_of(beats[end].node) == stream) ++end;
    each(stream, static_cast<std::int64_t>(end - begin));
  }
}

}  // namespace

Core::Core(const Options& options, PolicyPtr policy)
    : hub_(options, std::move(policy)), types_(hub_.snapshot()->policy->types), admission_(hub_) {
  std::vector<Runnable*> runnables;
  runnables.reserve(hub_.workers());
  for (unsigned index = 0; index < hub_.workers(); ++index) {
    runnables.push_back(workers_.emplace_back(std::make_unique<Worker>(hub_, index)).get());
  }
  hub_.executor().start(std::move(runnables));
}

Core::~Core() { hub_.executor().stop(); }

bool Core::overloaded() const { return std::cmp_greater_equal(hub_.pending(), hub_.options().backlog); }

Status Core::check_backlog() {
  if (overloaded()) hub_.executor().work();
  if (overloaded()) return fail(ErrorCode::busy, "{} calls are waiting for a worker", hub_.pending());
  return {};
}

void Core::wait_while_paused() {
  const auto running = [this] { return !paused_.load(std::memory_order_relaxed); };
  if (!running()) [[unlikely]]
    hub_.help_until(running);
}

bool Core::is_ours(NodeId node) const {
  return node && node.epoch() == hub_.options().epoch && stream_of(node) < hub_.options().streams;
}

Status Core::check_heartbeats(std::span<const Heartbeat> beats) {
  for (const Heartbeat& beat : beats) {
    if (!is_ours(beat.node))
      return fail(ErrorCode::not_found, "the node id {:#x} is not from this scheduler", beat.node.value);
  }
  Status room;
  for_each_run(beats, [&](unsigned stream, std::int64_t) {
    if (room) room = hub_.check_stream(stream);
  });
  return room;
}

Status Core::heartbeat(std::span<const Heartbeat> beats) {
  ALLOT_TRY(check_heartbeats(beats));
  wait_while_paused();
  for_each_run(beats, [&](unsigned stream, std::int64_t count) { hub_.stream(stream).add_load(count); });
  Outbox outbox(hub_);
  for (const Heartbeat& beat : beats) add_heartbeat(beat, outbox.to(beat.node));
  outbox.post();
  return {};
}

void Core::order(std::span<const ContainerRef> containers, NodeOrder::Kind kind) {
  wait_while_paused();
  Outbox outbox(hub_);
  for (const ContainerRef& ref : containers) {
    if (is_ours(ref.node)) outbox.to(ref.node).orders.push_back({ref.node, ref.container.value, kind});
  }
  outbox.post();
  // These cannot be refused, so under overload the caller is slowed by a share of the work instead.
  if (overloaded()) hub_.executor().work();
}

std::size_t Core::drain(std::vector<Event>& events, unsigned stream, std::chrono::microseconds wait) {
  if (stream >= hub_.options().streams) return 0;
  Stream& source = hub_.stream(stream);
  std::size_t count = source.drain(events);
  if (count > 0 || wait <= wait.zero()) return count;

  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline =
      Clock::now() + std::min<std::chrono::microseconds>(wait, std::chrono::years(1));
  do {
    if (hub_.executor().has_threads()) {
      source.wait_until(deadline);
    } else if (!hub_.executor().work()) {
      // Another thread's call may need this one's help, and does not wake it.
      source.wait_until(std::min(deadline, Clock::now() + std::chrono::milliseconds(1)));
    }
    count = source.drain(events);
  } while (count == 0 && Clock::now() < deadline);
  return count;
}

Status Core::audit() {
  return admit_at_rest([this](Admission&) {
    for (;; hub_.help_until_at_rest()) {
      for (const auto& worker : workers_) {
        for (Backoff backoff; !worker->try_claim();) backoff.pause();
      }
      // A completion may have come in since, and be half way between two workers.
      const bool at_rest = hub_.pending() == 0;
      Status books = at_rest ? audit_claimed() : Status();
      for (const auto& worker : workers_) worker->unclaim();
      if (at_rest) return books;
    }
  });
}

Status Core::audit_claimed() {
  std::vector<const Shard*> shards;
  NodeTally tally;
  Status nodes;
  for (const auto& worker : workers_) {
    worker->shard().tree().read_board();
    shards.push_back(&worker->shard());
    worker->for_each_node([&](NodeActor& node) {
      if (nodes) nodes = node.audit(tally);
    });
  }
  ALLOT_TRY(nodes);
  return audit_books(shards, tally);
}

}  // namespace allot
