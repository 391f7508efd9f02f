#include "actors/worker/worker.h"

#include <algorithm>
#include <utility>

#include "engine/support/step_hook.h"

namespace allot {
namespace {

// Offers come from another core's cache, so each is fetched in steps while earlier ones are handled.
template <class Prepare, class Handle>
void for_each_offer(std::span<const SentOffer> offers, Prepare prepare, Handle handle) {
  constexpr std::size_t kLead = 2;
  const auto has = [&](std::size_t at, std::size_t steps) { return at - (steps * kLead) < offers.size(); };
  for (std::size_t at = 0; !offers.empty() && at < offers.size() + (3 * kLead); ++at) {
    if (has(at, 0)) prefetch(offers[at].offer, 4);
    if (has(at, 1)) {
      const Offer& offer = *offers[at - kLead].offer;
      prefetch(offer.node, 2);
      prefetch(offer.grants.data(), std::min<std::size_t>(offer.grants.capacity(), 5));
    }
    if (has(at, 2)) prepare(offers[at - (2 * kLead)]);
    if (has(at, 3)) handle(offers[at - (3 * kLead)]);
  }
}

}  // namespace

Worker::Worker(Hub& hub, unsigned index)
    : hub_(hub),
      mailbox_(hub.mailbox(index)),
      index_(index),
      workers_(hub.workers()),
      resource_types_(hub.snapshot()->policy->types.size()),
      last_container_((std::uint64_t{hub.options().epoch} << ContainerId::kEpochShift) + index),
      shard_(index, hub.snapshot()),
      outbox_(hub),
      events_(hub),
      apps_(*this, index, shard_, outbox_),
      offers_(*this, index, hub, shard_, outbox_) {}

bool Worker::try_turn(std::size_t most) noexcept {
  if (!has_work() || !try_claim()) return false;
  mailbox_.collect(letters_, most);
  std::size_t heartbeats = 0;
  for (const Letter* letter : letters_) heartbeats += letter->heartbeats;
  begin_turn(heartbeats);
  for (Letter* letter : letters_) {
    handle(*letter);
    mailbox_.recycle(letter);
  }
  end_turn();
  const bool handled = !letters_.empty();
  unclaim();
  return handled;
}

void Worker::handle_directly(Parcel& parcel, std::vector<Event>& events) {
  begin_turn(parcel.heartbeats);
  Stream::Batch& batch = events_.batch(0);
  batch.events.swap(events);
  handle(parcel);
  batch.events.swap(events);
  batch.heartbeats_ended = 0;
  outbox_.post();
}

// After the letters are collected, so that this worker knows at least what their senders knew.
void Worker::begin_turn(std::size_t heartbeats) {
  if (!hub_.is_latest(shard_.snapshot())) [[unlikely]]
    shard_.adopt(hub_.snapshot());
  shard_.tree().read_board();

  offers_.begin_turn(heartbeats);
}

void Worker::handle(Parcel& parcel) {
  shard_.set_time(std::max(shard_.now(), parcel.posted_at));
  for (Errand& errand : parcel.errands) {
    errand(*this);
    apps_.flush();
  }
  take_offers(parcel);
  for_each_offer(
      parcel.replies, [&](SentOffer reply) { prefetch(&node(reply.offer->node->id), 4); },
      [&](SentOffer reply) { node(reply.offer->node->id).conclude(*this, *reply.offer); });
  obey(parcel.orders);
  apps_.flush();
  announce_effects();
}

void Worker::take_offers(const Parcel& parcel) {
  std::size_t fetched = 0;
  std::size_t released = 0;
  const auto fetch_releases = [&](SentOffer sent) {
    for (; fetched < sent.releases; ++fetched) prefetch(&parcel.releases[fetched].app->facts);
  };
  for_each_offer(parcel.offers, fetch_releases, [&](SentOffer sent) {
    for (; released < sent.releases; ++released) apps_.release(parcel.releases[released]);
    offers_.receive(sent);
  });
  for (; released < parcel.releases.size(); ++released) apps_.release(parcel.releases[released]);
}

// Nodes take turns, so each is cold when its turn comes. Orders are therefore split into runs by node
// first, and what a run needs is fetched over the three runs before it.
void Worker::obey(std::span<const NodeOrder> orders) {
  runs_.clear();
  for (std::size_t begin = 0, end = 0; begin < orders.size(); begin = end) {
    const NodeId id = orders[begin].node;
    while (end < orders.size() && orders[end].node == id) ++end;
    if (index_of(id) / workers_ < nodes_.size()) {
      runs_.push_back({&node(id), orders.subspan(begin, end - begin)});
    } else {
      for (const NodeOrder& order : orders.subspan(begin, end - begin)) refuse_unknown(order);
    }
  }
  for (std::size_t at = 0; at < runs_.size(); ++at) {
    if (at + 3 < runs_.size()) prefetch(runs_[at + 3].actor, 4);
    if (at + 2 < runs_.size()) runs_[at + 2].actor->prefetch_books();
    if (at + 1 < runs_.size()) runs_[at + 1].actor->containers().prefetch_apps();
    for (const NodeOrder& order : runs_[at].orders) runs_[at].actor->handle(*this, order);
  }
}

void Worker::announce_effects() {
  Effects& effects = shard_.effects();
  for (const Effects::Cancel& cancel : effects.cancels) {
    outbox_.to(cancel.node)
        .orders.push_back({cancel.node, cancel.reservation, NodeOrder::Kind::cancel_reservation});
  }
  for (const AppPtr& app : effects.activated) {
    events_.emit(app->facts.stream,
                 {.kind = EventKind::app_activated, .app = app->facts.id, .app_tag = app->facts.tag});
  }
  effects.cancels.clear();
  effects.activated.clear();
}

// The board comes before the parcels and they before the events, so whoever hears of this turn from one
// of them also finds what the earlier ones carry.
void Worker::end_turn() {
  const bool held = std::exchange(holds_offers_, offers_.dispatch());
  apps_.flush();
  announce_effects();
  at_step(Step::letters_handled);
  shard_.tree().publish();
  offers_.end_turn();
  at_step(Step::board_published);
  outbox_.post();
  at_step(Step::parcels_posted);
  events_.post();
  at_step(Step::events_posted);
  if (holds_offers_) {
    mailbox_.signal();
    hub_.executor().wake(index_);
  }
  hub_.add_pending(static_cast<int>(holds_offers_) - static_cast<int>(held) - std::ssize(letters_));
}

void Worker::at_node(NodeId id, absl::AnyInvocable<void(Worker&, NodeActor&)> errand) {
  while (nodes_.size() <= index_of(id) / workers_) nodes_.push_back(std::make_unique<NodeActor>());
  NodeActor& actor = node(id);
  actor.when_free(*this,
                  [&actor, errand = std::move(errand)](Worker& worker) mutable { errand(worker, actor); });
}

void Worker::refuse_unknown(const NodeOrder& order) {
  if (order.kind == NodeOrder::Kind::offer) events_.end_heartbeat(EventKind::unknown_node, order.node, 0);
}

// Errands come first in a parcel, so each stop is left in a later turn than the one that reaches it.
void Worker::after_all_workers(Errand errand, unsigned next) {
  if (next == workers_) {
    outbox_.to(index_).errands.push_back(std::move(errand));
    return;
  }
  outbox_.to(next).errands.emplace_back([errand = std::move(errand), next](Worker& worker) mutable {
    worker.after_all_workers(std::move(errand), next + 1);
  });
}

}  // namespace allot
