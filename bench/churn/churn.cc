#include "bench/churn/churn.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <numeric>
#include <thread>
#include <utility>

#include "engine/support/errors.h"

namespace allot::bench {
namespace {

// Often enough that the calls in flight stay far below the scheduler's backlog.
constexpr std::size_t kStepsBetweenSettles = 4096;

Status play_all(Player& player, const Scenario& workload) {
  std::size_t played = 0;
  for (const auto& [line, action] : workload.steps) {
    const bool beat = std::holds_alternative<step::Beat>(action);
    const Status status =
        beat ? invalid("a workload has no heartbeats; use `allot replay`") : player.play(action);
    if (!status) return fail(status.error().code, "{}:{}: {}", workload.name, line, status.error().message);
    if (++played % kStepsBetweenSettles == 0) player.settle();
  }
  player.settle();
  if (std::ranges::none_of(player.host().nodes, &HostNode::live))
    return invalid("{}: has no nodes", workload.name);
  return {};
}

double total(const LeafCounts& counts) {
  double sum = 0;
  for (const auto& [leaf, count] : counts) sum += static_cast<double>(count);
  return sum;
}

}  // namespace

Result<Churn> Churn::load(const Scenario& workload, const ChurnOptions& options) {
  auto player = Player::start(workload.config, ChurnEngine::options_for(options.engine, options.threads));
  if (!player)
    return fail(player.error().code, "{}:{}: {}", workload.name, workload.config_line,
                player.error().message);
  ALLOT_TRY(play_all(*player, workload));
  return Churn(*std::move(player), options);
}

Churn::Churn(Player player, const ChurnOptions& options)
    : options_(options), player_(std::make_unique<Player>(std::move(player))) {
  const HostRecords& host = player_->host();
  lanes_.assign(options.threads, Lane(host.apps.size()));
  for (const HostNode& node : host.nodes) {
    if (node.live) lanes_[node.spec.tag % options.threads].add_node(node.id, node.spec.tag);
  }
  for (const QueueReport& queue : scheduler().queues()) {
    if (queue.leaf) leaves_.push_back(queue.path);
  }
  std::ranges::sort(leaves_);
  leaf_of_app_.resize(host.apps.size());
  for (const AppReport& app : scheduler().apps()) {
    leaf_of_app_[app.tag] = std::ranges::lower_bound(leaves_, app.queue) - leaves_.begin();
  }
  engine_ = ChurnEngine::create(options.engine, scheduler());
}

ChurnTally Churn::run(const ChurnLimit& limit) {
  assert(limit.seconds || limit.rounds);
  const ChurnTally before = totals();
  const Clock::time_point start = Clock::now();
  Pace pace(options_.threads);
  std::vector<std::jthread> others;
  for (unsigned index = 1; index < options_.threads; ++index) {
    others.emplace_back([&, index] { drive(index, limit, start, pace); });
  }
  drive(0, limit, start, pace);
  others.clear();
  const std::chrono::duration<double> elapsed = Clock::now() - start;

  ChurnTally tally = totals();
  tally.seconds = elapsed.count();
  tally.grants -= before.grants;
  tally.heartbeats -= before.heartbeats;
  for (const auto& [leaf, count] : before.grants_per_leaf) tally.grants_per_leaf[leaf] -= count;
  return tally;
}

void Churn::drive(unsigned index, const ChurnLimit& limit, Clock::time_point start, Pace& pace) {
  const Lane& lane = lanes_[index];
  const std::int64_t before = lane.heartbeats();
  const std::int64_t quota = limit.rounds.value_or(std::numeric_limits<std::int32_t>::max()) * lane.nodes();
  const auto in_time = [&] {
    return !limit.seconds || Clock::now() - start < std::chrono::duration<double>(*limit.seconds);
  };
  for (std::int64_t sent = 0; sent < quota && in_time(); sent = lane.heartbeats() - before) {
    const bool may_send = pace.may_send(index, static_cast<double>(sent) / static_cast<double>(lane.nodes()));
    turn(index, may_send ? std::min<std::size_t>(options_.batch, quota - sent) : 0);
  }
  pace.stop_sending(index);
  while (lane.outstanding() > 0) turn(index, 0);
  pace.finish_lane();
  while (!pace.all_finished()) turn(index, 0);
}

void Churn::turn(unsigned index, std::size_t most_beats) {
  Lane& lane = lanes_[index];
  const Status sent = engine_->exchange(index, lane.next_beats(most_beats), lane.inbox());
  assert(sent || sent.error().code == ErrorCode::busy);
  if (sent) lane.beats_accepted();
  lane.absorb();
}

ChurnTally Churn::totals() const {
  ChurnTally tally;
  std::vector<std::int64_t> by_leaf(leaves_.size());
  for (const Lane& lane : lanes_) {
    tally.heartbeats += lane.heartbeats();
    for (std::size_t app = 0; app < leaf_of_app_.size(); ++app)
      by_leaf[leaf_of_app_[app]] += lane.grants_by_app()[app];
  }
  for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf)
    tally.grants_per_leaf[leaves_[leaf]] = by_leaf[leaf];
  tally.grants = std::accumulate(by_leaf.begin(), by_leaf.end(), std::int64_t{0});
  return tally;
}

Status Churn::verify() {
  scheduler().settle();
  if (const Status audited = scheduler().audit(); !audited) {
    return invalid("the books do not balance: {}", audited.error().message);
  }
  std::int64_t on_nodes = 0;
  std::int64_t not_ended = totals().grants;
  for (const Lane& lane : lanes_) {
    on_nodes += lane.live_containers();
    not_ended -= lane.ends();
  }
  std::int64_t booked = 0;
  for (const QueueReport& queue : scheduler().queues()) booked += queue.leaf ? queue.containers : 0;
  if (on_nodes == booked && not_ended == booked) return {};
  return invalid("the books hold {} containers, but the nodes run {}, and {} grants have not ended", booked,
                 on_nodes, not_ended);
}

double share_distance(const LeafCounts& left, const LeafCounts& right) {
  const double left_total = total(left);
  const double right_total = total(right);
  if (left_total == 0 || right_total == 0) return left_total == right_total ? 0 : 1;
  std::map<std::string, double> differences;
  for (const auto& [leaf, count] : left) differences[leaf] += static_cast<double>(count) / left_total;
  for (const auto& [leaf, count] : right) differences[leaf] -= static_cast<double>(count) / right_total;
  double distance = 0;
  for (const auto& [leaf, difference] : differences) distance += std::abs(difference);
  return distance / 2;
}

}  // namespace allot::bench
