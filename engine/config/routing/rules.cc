#include "engine/config/routing/rules.h"

#include "engine/config/files/text_file.h"
#include "engine/config/keys/text.h"
#include "engine/config/routing/targets.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

using Rules = std::vector<MappingRule>;
using Subject = MappingRule::Subject;

MappingRule legacy_rule(Subject subject, const std::string& matches, const std::string& target) {
  return {.subject = subject,
          .matches = matches,
          .target = target,
          .fallback = MappingRule::Fallback::place_default};
}

Result<Rules> parse_user_rules(const std::vector<std::string>& items) {
  Rules rules;
  for (const std::string& item : items) {
    const std::vector<std::string> parts = split_list(item, ':');
    if (parts.size() != 3 || (parts[0] != "u" && parts[0] != "g")) {
      return invalid("'{}' is not u:USER:QUEUE or g:GROUP:QUEUE", item);
    }
    const Subject by_user = parts[1] == "%user" ? Subject::anyone : Subject::user;
    rules.push_back(legacy_rule(parts[0] == "u" ? by_user : Subject::group, parts[1], parts[2]));
  }
  return rules;
}

Result<Rules> parse_name_rules(const std::vector<std::string>& items) {
  Rules rules;
  for (const std::string& item : items) {
    const std::vector<std::string> parts = split_list(item, ':');
    if (parts.size() != 2) return invalid("'{}' is not NAME:QUEUE", item);
    rules.push_back(legacy_rule(Subject::application, parts[0], parts[1]));
  }
  return rules;
}

Result<Rules> read_json_file(std::string_view path) {
  const Result<std::string> text = read_file(path);
  ALLOT_TRY(text);
  return parse_json_rules(*text);
}

Rules read_mappings(const Keys& keys, const Keys& scheduler, const Policy& policy) {
  Rules all;
  const auto add = [&](const Keys& scope, Key key, const Result<Rules>& rules) {
    if (!rules) return scope.refuse(key, rules.error().message);
    for (const MappingRule& rule : *rules) {
      const Status status =
          rule.action == MappingRule::Action::place ? check_target(policy, rule.target) : Status();
      if (!status)
        scope.refuse(key, fmt::format("the target '{}' is no use: {}", rule.target, status.error().message));
      all.push_back(rule);
    }
  };
  const auto format = scheduler.get<std::string>("CS.mapping-rule-format");
  if (format == "legacy") {
    constexpr Key kByName = "yarn.scheduler.queue-placement-rules.app-name";
    add(scheduler, "CS.queue-mappings", parse_user_rules(scheduler.list("CS.queue-mappings")));
    add(keys, kByName, parse_name_rules(keys.list(kByName)));
  } else if (format != "json") {
    scheduler.refuse("CS.mapping-rule-format", "expected legacy or json");
  } else if (const auto json = scheduler.get<std::string>("CS.mapping-rule-json"); !json.empty()) {
    add(scheduler, "CS.mapping-rule-json", parse_json_rules(json));
  } else if (const auto file = scheduler.get<std::string>("CS.mapping-rule-json-file"); !file.empty()) {
    add(scheduler, "CS.mapping-rule-json-file", read_json_file(trimmed(file)));
  }
  return all;
}

void read_workflow_priorities(const Keys& scheduler, RoutingRules& rules) {
  if (!scheduler.get<bool>("CS.workflow-priority-mappings-override.enable")) return;
  constexpr Key kKey = "CS.workflow-priority-mappings";
  for (const std::string& item : scheduler.list(kKey)) {
    const std::vector<std::string> parts = split_list(item, ':');
    const std::optional<std::int64_t> priority = parts.size() == 3 ? parse_integer(parts[2]) : std::nullopt;
    if (priority && std::in_range<int>(*priority)) {
      rules.workflow_priorities[{parts[1], lower_case(parts[0])}] = static_cast<int>(*priority);
    } else {
      scheduler.refuse(kKey, fmt::format("'{}' is not WORKFLOW:QUEUE:PRIORITY", item));
    }
  }
}

}  // namespace

RoutingRules read_routing_rules(const Keys& keys, const Policy& policy) {
  const Keys scheduler = keys.within(kSchedulerPrefix);
  constexpr Key kKinds = "yarn.scheduler.queue-placement-rules";
  for (const std::string& kind : keys.list(kKinds)) {
    if (kind != "user-group" && kind != "app-name")
      keys.warn(kKinds, fmt::format("the Java class {} cannot be run", kind));
  }
  RoutingRules rules{.check_access = keys.get<bool>("yarn.acl.enable"),
                     .max_priority = keys.get<int>("yarn.cluster.max-application-priority"),
                     .override_named_queue = scheduler.get<bool>("CS.queue-mappings-override.enable"),
                     .mappings = read_mappings(keys, scheduler, policy)};
  read_workflow_priorities(scheduler, rules);
  return rules;
}

}  // namespace allot
