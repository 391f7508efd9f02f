#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <optional>

#include "engine/config/routing/rules.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

using Json = nlohmann::json;
using Fields = std::map<std::string, std::string, std::less<>>;
using Action = MappingRule::Action;
using Fallback = MappingRule::Fallback;
using Subject = MappingRule::Subject;

constexpr auto kFields = std::to_array<std::string_view>(
    {"type", "matches", "policy", "parentQueue", "fallbackResult", "create", "value", "customPlacement"});

// The policies that name a queue under `parentQueue`.
constexpr auto kRelativeTargets = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"user", "%user"},
    {"primaryGroup", "%primary_group"},
    {"secondaryGroup", "%secondary_group"},
    {"primaryGroupUser", "%primary_group.%user"},
    {"secondaryGroupUser", "%secondary_group.%user"},
    {"applicationName", "%application"},
});

Result<Fields> fields_of(const Json& rule) {
  if (!rule.is_object()) return invalid("not an object");
  Fields fields;
  for (const auto& [name, value] : rule.items()) {
    if (std::ranges::find(kFields, name) == kFields.end()) return invalid("unknown field '{}'", name);
    if (value.is_structured()) return invalid("'{}' must be a single value", name);
    if (!value.is_null()) fields[name] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return fields;
}

Status read_subject(Fields& fields, MappingRule& rule) {
  const std::string& type = fields["type"];
  rule.matches = fields["matches"];
  if (rule.matches.empty()) return invalid("'matches' is missing or empty");
  if (type == "group" && rule.matches == "*") return invalid("a group rule cannot match '*'");
  if (type == "user")
    rule.subject = rule.matches == "*" ? Subject::anyone : Subject::user;
  else if (type == "group")
    rule.subject = Subject::group;
  else if (type == "application")
    rule.subject = Subject::application;
  else
    return invalid("'type' must be user, group or application");
  return {};
}

Result<std::string> target_of(Fields& fields) {
  const std::string& policy = fields["policy"];
  for (const auto& [name, variables] : kRelativeTargets) {
    if (name != policy) continue;
    return fields.contains("parentQueue") ? fmt::format("{}.{}", fields["parentQueue"], variables)
                                          : std::string(variables);
  }
  if (policy == "specified") return std::string("%specified");
  if (policy == "defaultQueue") return std::string("%default");
  if (policy == "reject") return std::string();
  if (policy != "custom" && policy != "setDefaultQueue") return invalid("unknown policy '{}'", policy);
  const std::string needed = policy == "custom" ? "customPlacement" : "value";
  if (!fields.contains(needed)) return invalid("the policy {} needs '{}'", policy, needed);
  return fields[needed];
}

Status read_action(Fields& fields, MappingRule& rule) {
  Result<std::string> target = target_of(fields);
  ALLOT_TRY(target);
  rule.target = *std::move(target);
  const std::string& policy = fields["policy"];
  if (policy == "reject") rule.action = Action::reject;
  if (policy == "setDefaultQueue") rule.action = Action::set_default;
  const std::string& create = fields.try_emplace("create", "true").first->second;
  if (create != "true" && create != "false") return invalid("'create' must be true or false");
  rule.may_create = create == "true" && policy != "defaultQueue";
  return {};
}

Status read_fallback(Fields& fields, MappingRule& rule) {
  const std::string& fallback = fields.try_emplace("fallbackResult", "skip").first->second;
  if (fallback == "placeDefault")
    rule.fallback = Fallback::place_default;
  else if (fallback == "reject")
    rule.fallback = Fallback::reject;
  else if (fallback != "skip")
    return invalid("'fallbackResult' must be skip, reject or placeDefault");
  return {};
}

Result<MappingRule> parse_rule(const Json& json) {
  Result<Fields> fields = fields_of(json);
  ALLOT_TRY(fields);
  MappingRule rule;
  ALLOT_TRY(read_subject(*fields, rule));
  ALLOT_TRY(read_action(*fields, rule));
  ALLOT_TRY(read_fallback(*fields, rule));
  return rule;
}

Result<Json> parse_json(std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const Json::exception& failure) {
    return invalid("not valid JSON: {}", failure.what());
  }
}

}  // namespace

Result<std::vector<MappingRule>> parse_json_rules(std::string_view text) {
  const Result<Json> json = parse_json(text);
  ALLOT_TRY(json);
  std::vector<MappingRule> rules;
  if (json->is_object() && json->empty()) return rules;
  if (json->size() != 1 || !json->contains("rules") || !json->at("rules").is_array()) {
    return invalid(R"(expected {{"rules": [...]}})");
  }
  for (const Json& written : json->at("rules")) {
    Result<MappingRule> rule = parse_rule(written);
    if (!rule) return invalid("rule {}: {}", rules.size() + 1, rule.error().message);
    rules.push_back(*std::move(rule));
  }
  return rules;
}

}  // namespace allot
