#include "actors/worker/offer_router.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "actors/worker/worker.h"

namespace allot {
namespace {

constexpr double kMostSlack = 1.0 / 128;
// Longer than an operating system keeps a runnable thread off its core: passing over a worker too soon
// would give its queues' share to the others.
constexpr std::chrono::milliseconds kPatience{100};

constexpr std::uint64_t bit(unsigned worker) { return std::uint64_t{1} << worker; }

}  // namespace

void OfferRouter::begin_turn(std::size_t heartbeats) {
  if (heartbeats > 0) {
    alone_ = heartbeats == 1;
    const auto nodes = static_cast<double>(std::max<std::int64_t>(shard_.snapshot().nodes, 1));
    slack_ = ratio_bias(std::min(kMostSlack, static_cast<double>(heartbeats - 1) / nodes));
  }
  if (hub_.workers() > 1) head_start_.begin_turn(hub_, index_, shard_.tree());
}

void OfferRouter::end_turn() {
  if (received_ == 0) return;
  hub_.offers_at(index_).all.fetch_sub(std::exchange(received_, 0), std::memory_order_relaxed);
  hub_.offers_at(index_).to_gain.fetch_sub(std::exchange(received_to_gain_, 0), std::memory_order_relaxed);
}

void OfferRouter::receive(const SentOffer& sent) {
  ++received_;
  if (sent.to_gain) {
    ++received_to_gain_;
    head_start_.note_arrival();
  }
  advance(*sent.offer);
}

Offer& OfferRouter::begin(std::uint64_t released_at) {
  if (spare_.empty()) [[unlikely]]
    spare_.push_back(made_.emplace_back(std::make_unique<Offer>()).get());
  Offer& offer = *spare_.back();
  spare_.pop_back();
  offer.off_switch = 0;
  offer.pass = Pass::own;
  offer.alone = alone_;
  offer.at_home = true;
  offer.hops = 0;
  offer.slack = slack_;
  // Among many heartbeats, one stop is enough: the room that it frees is most likely wanted there again.
  offer.tour = alone_ ? released_at : std::bit_floor(released_at);
  offer.stalled = 0;
  return offer;
}

void OfferRouter::end(Offer& offer) {
  head_start_.note_result(offer);
  offer.grants.clear();
  offer.declined.clear();
  if (offer.reservation.app) offer.reservation.app.reset();
  spare_.push_back(&offer);
}

void OfferRouter::advance(Offer& offer) {
  if (const std::optional<unsigned> next = next_worker(offer)) {
    offer.at_home = *next == hub_.worker_of(offer.node->id);
    const bool to_gain = offer.hops > 0;
    if (to_gain) head_start_.note_departure(hub_.workers());
    routes_[*next].waiting.emplace_back(&offer, outbox_.releases_for(*next), to_gain);
    waiting_ |= bit(*next);
  } else if (offer.at_home) {
    worker_.node(offer.node->id).conclude(worker_, offer);
  } else {
    outbox_.to(offer.node->id).replies.emplace_back(&offer);
  }
}

std::optional<unsigned> OfferRouter::next_worker(Offer& offer) {
  offer.tour &= ~(bit(index_) | offer.stalled);
  if (offer.tour != 0) return std::countr_zero(offer.tour);
  worker_.apps().flush();
  if (offer.reservation.app) [[unlikely]] {
    const unsigned home = offer.reservation.app->facts.home.load(std::memory_order_relaxed);
    if ((home & AppFacts::kInTransit) != 0 || (offer.stalled & bit(home)) != 0) return std::nullopt;
    if (home != index_) return home;
  }
  offer.head_start = offer.alone ? 0 : head_start_.bias();
  return shard_.place(offer);
}

bool OfferRouter::dispatch() {
  for (bool recalled = true; recalled;) {
    recalled = false;
    for (std::uint64_t left = waiting_; left != 0; left &= left - 1) {
      const auto worker = static_cast<unsigned>(std::countr_zero(left));
      send_some(worker);
      recalled |= recall_if_stalled(worker);
    }
  }
  // Their releases go ahead in this turn's parcel.
  for (std::uint64_t left = waiting_; left != 0; left &= left - 1) {
    for (SentOffer& held : routes_[std::countr_zero(left)].waiting) held.releases = 0;
  }
  return waiting_ != 0;
}

void OfferRouter::send_some(unsigned worker) {
  Route& route = routes_[worker];
  const std::int64_t cap =
      std::max<std::int64_t>(shard_.snapshot().nodes / (4 * std::int64_t{hub_.workers()}), 4);
  std::atomic<std::int64_t>& queued = hub_.offers_at(worker).all;
  const std::int64_t count =
      std::min(cap - queued.load(std::memory_order_relaxed), std::ssize(route.waiting));
  if (count <= 0) return;
  queued.fetch_add(count, std::memory_order_relaxed);
  std::vector<SentOffer>& sent = outbox_.to(worker).offers;
  sent.insert(sent.end(), route.waiting.begin(), route.waiting.begin() + count);
  hub_.offers_at(worker).to_gain.fetch_add(
      std::count_if(sent.end() - count, sent.end(), std::mem_fn(&SentOffer::to_gain)),
      std::memory_order_relaxed);
  route.waiting.erase(route.waiting.begin(), route.waiting.begin() + count);
  route.full_since.reset();
  if (route.waiting.empty()) waiting_ &= ~bit(worker);
}

bool OfferRouter::recall_if_stalled(unsigned worker) {
  Route& route = routes_[worker];
  if (route.waiting.empty() || hub_.options().seed) return false;
  const Clock::time_point now = Clock::now();
  if (!route.full_since) route.full_since = now;
  if (now - *route.full_since < kPatience) return false;
  waiting_ &= ~bit(worker);
  for (const auto& [offer, releases, to_gain] : std::exchange(route.waiting, {})) {
    offer->stalled |= bit(worker);
    offer->at_home = hub_.worker_of(offer->node->id) == index_;
    advance(*offer);
  }
  return true;
}

}  // namespace allot
