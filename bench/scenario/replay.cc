#include "bench/scenario/replay.h"

#include <set>

#include "bench/scenario/player.h"
#include "bench/scenario/transcript.h"
#include "engine/support/errors.h"

namespace allot::bench {
namespace {

Status audit(Scheduler& scheduler, const Scenario& scenario, std::size_t line) {
  const Status balanced = scheduler.audit();
  if (balanced) return {};
  return invalid("{}:{}: the books do not balance: {}", scenario.name, line, balanced.error().message);
}

void warn_once(const Scheduler& scheduler, std::set<std::string>& warned, const Warn& warn) {
  for (const std::string& warning : scheduler.warnings()) {
    if (warned.insert(warning).second) warn(warning);
  }
}

}  // namespace

Result<Replayed> replay(const Scenario& scenario, const Options& options, std::ostream& out,
                        const Warn& warn) {
  auto player = Player::start(scenario.config, options);
  if (!player) {
    write_refusal(out, scenario.config_line, player.error());
    return Replayed::configuration_refused;
  }
  Scheduler& scheduler = player->scheduler();
  std::set<std::string> warned;
  warn_once(scheduler, warned, warn);
  for (const auto& [line, action] : scenario.steps) {
    if (const Status played = player->play(action); !played) write_refusal(out, line, played.error());
    write_outcomes(out, line, player->settle(), scheduler.resource_types());
    if (std::holds_alternative<step::Configure>(action)) warn_once(scheduler, warned, warn);
    if (std::holds_alternative<step::Report>(action)) {
      write_books(out, line, scheduler);
      ALLOT_TRY(audit(scheduler, scenario, line));
    }
  }
  ALLOT_TRY(
      audit(scheduler, scenario, scenario.steps.empty() ? scenario.config_line : scenario.steps.back().line));
  return Replayed::to_the_end;
}

}  // namespace allot::bench
