#include "engine/config/advice/warnings.h"
#include "engine/config/keys/keys.h"
#include "engine/config/load/cluster.h"
#include "engine/config/load/reload.h"
#include "engine/config/load/tree.h"
#include "engine/config/policy.h"
#include "engine/config/routing/rules.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

Result<PolicyPtr> load(const Policy* current, const Config& config) {
  Result<std::shared_ptr<const Settings>> settings = Settings::expand(config);
  ALLOT_TRY(settings);
  auto policy = std::make_shared<Policy>();
  policy->settings = *std::move(settings);
  Findings findings;
  const Keys keys(*policy->settings, findings);
  read_resources(keys, current, *policy);
  read_cluster_rules(keys, *policy);
  if (!findings.error) build_tree(current, findings, *policy);
  if (!findings.error) policy->routing = std::make_shared<RoutingRules>(read_routing_rules(keys, *policy));
  if (!findings.error && current != nullptr)
    ALLOT_TRY(check_reload(*current, *policy, keys.within(kSchedulerPrefix)));
  if (findings.error) return *findings.error;
  policy->warnings = list_warnings(*policy, config, std::move(findings));
  return PolicyPtr(std::move(policy));
}

}  // namespace

Result<PolicyPtr> load_policy(const Config& config) { return load(nullptr, config); }

Result<PolicyPtr> reload_policy(const Policy& current, const Config& config) {
  return load(&current, config);
}

}  // namespace allot
