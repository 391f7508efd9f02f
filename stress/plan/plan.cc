#include "stress/plan/plan.h"

namespace allot::stress {
namespace {

struct Frequency {
  Verb verb;
  int most;
  bool always = false;
};

constexpr std::array<Frequency, 23> kFrequencies{{
    {Verb::heartbeat, 60, true}, {Verb::work, 60, true},    {Verb::drain, 25, true}, {Verb::ask, 30, true},
    {Verb::submit, 10, true},    {Verb::add_node, 5, true}, {Verb::complete, 10},    {Verb::stop, 5},
    {Verb::hand_back, 10},       {Verb::resize_node, 4},    {Verb::relabel_node, 4}, {Verb::drain_node, 3},
    {Verb::remove_node, 3},      {Verb::blacklist, 2},      {Verb::move, 10},        {Verb::set_priority, 4},
    {Verb::restart_app, 4},      {Verb::finish, 5, true},   {Verb::reload, 2},       {Verb::add_label, 2},
    {Verb::advance, 4},          {Verb::report, 1},         {Verb::audit, 1},
}};

// Each seed leaves some verbs out altogether: that reaches states which a uniform mix keeps undoing.
std::vector<Verb> draw_mix(Random& random) {
  std::vector<Verb> mix;
  for (const Frequency& frequency : kFrequencies) {
    if (frequency.always || random.one_in(2))
      mix.insert(mix.end(), random.between(1 + (frequency.most / 4), frequency.most), frequency.verb);
  }
  return mix;
}

Phase draw_phase(Random& random, const std::vector<Verb>& mix, int length) {
  Phase phase;
  for (int at = 0; at < length; ++at) phase.push_back({random.among(mix), random.next()});
  return phase;
}

Phase draw_opening(Random& random, const Plan& plan, std::vector<Verb> mix) {
  Phase opening;
  const auto add = [&](const std::vector<Verb>& verbs, int count) {
    for (const Action action : draw_phase(random, verbs, count)) opening.push_back(action);
  };
  add({Verb::add_label}, 3);
  add({Verb::add_node}, 2 * plan.nodes);
  if (plan.options.recovering) {
    mix.insert(mix.end(), mix.size() / 2, Verb::recover_container);
    mix.insert(mix.end(), mix.size() / 4, Verb::recover_app);
    add(mix, 80);
  }
  add({Verb::submit}, 2 * plan.apps);
  add({Verb::ask}, 3 * plan.apps);
  return opening;
}

}  // namespace

Plan make_plan(std::uint64_t seed, int scale) {
  Random random(seed);
  Plan plan{.seed = seed};
  plan.options = {.threads = 0,
                  .workers = static_cast<unsigned>(random.between(1, 6)),
                  .streams = static_cast<unsigned>(random.between(1, 3)),
                  .epoch = 1,
                  .recovering = random.one_in(6),
                  .seed = seed};
  if (random.one_in(8)) plan.options.backlog = random.between(8, 64);
  plan.dominant = random.one_in(2);
  plan.labels = random.one_in(3);
  plan.nodes_expire = random.one_in(6);
  plan.apps_expire = random.one_in(6);
  plan.nodes = random.between(1, 12);
  plan.apps = random.between(2, 12);
  add_configurations(random, plan);

  const std::vector<Verb> mix = draw_mix(random);
  plan.phases.push_back(draw_opening(random, plan, mix));
  // From a recount after every action to hundreds of actions in flight.
  const int length = random.pick({1, 8, 30, 30, 100, 100, 300});
  for (int left = length == 1 ? 100 : 300; left > 0; left -= length)
    plan.phases.push_back(draw_phase(random, mix, length * scale));
  return plan;
}

}  // namespace allot::stress
