#include "engine/config/routing/mapping.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "engine/config/keys/text.h"
#include "engine/config/routing/rules.h"
#include "engine/config/routing/targets.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

constexpr auto kVariables = std::to_array<std::string_view>(
    {"%user", "%primary_group", "%secondary_group", "%application", "%specified", "%default"});

// A dot would start a new level of the tree.
std::string as_queue_name(std::string_view name) {
  return absl::StrReplaceAll(std::string(name), {{".", "_dot_"}});
}

bool names_a_queue(const Submitter& who) { return !who.queue.empty() && who.queue != kDefaultQueue; }

// What the %variables stand for while one application is placed.
class Variables {
 public:
  Variables(const Policy& policy, const Submitter& who) : policy_(policy), who_(who) {}

  void set_default(std::string_view text) { default_ = in_text(text); }

  // Variables may stand anywhere in the text.
  [[nodiscard]] std::string in_text(std::string_view text) const {
    if (text.find('%') == std::string_view::npos) return std::string(text);
    std::vector<std::pair<std::string, std::string>> values;
    values.reserve(kVariables.size());
    for (const std::string_view name : kVariables) values.emplace_back(name, value_of(name, ""));
    return absl::StrReplaceAll(std::string(text), values);
  }

  // Only a whole part of a path is a variable.
  [[nodiscard]] std::string in_path(std::string_view pattern) const {
    std::string path;
    for (const std::string_view part : split(pattern, '.')) path += value_of(part, path) + ".";
    path.pop_back();
    return path;
  }

 private:
  [[nodiscard]] std::string value_of(std::string_view name, const std::string& prefix) const {
    if (name == "%user") return as_queue_name(who_.user);
    if (name == "%primary_group") return who_.groups.empty() ? "" : as_queue_name(who_.groups.front());
    if (name == "%secondary_group") return secondary_group(prefix);
    if (name == "%application") return std::string(who_.app_name);
    if (name == "%specified") return std::string(names_a_queue(who_) ? who_.queue : "");
    return name == "%default" ? default_ : std::string(name);
  }

  // The first group after the primary one that has a queue there.
  [[nodiscard]] std::string secondary_group(const std::string& prefix) const {
    for (const std::string& group : who_.groups) {
      std::string name = as_queue_name(group);
      if (group != who_.groups.front() && policy_.index_of(prefix + name) != kNoQueue) return name;
    }
    return "";
  }

  const Policy& policy_;
  const Submitter& who_;
  std::string default_ = "root.default";
};

bool applies(const MappingRule& rule, const Submitter& who, const Variables& variables) {
  if (rule.subject == MappingRule::Subject::anyone) return true;
  const std::string wanted = variables.in_text(rule.matches);
  if (rule.subject == MappingRule::Subject::group)
    return std::ranges::find(who.groups, wanted) != who.groups.end();
  return wanted == (rule.subject == MappingRule::Subject::user ? who.user : who.app_name);
}

}  // namespace

bool is_mapping_variable(std::string_view name) {
  return std::ranges::find(kVariables, name) != kVariables.end();
}

Result<std::optional<std::string>> apply_mapping_rules(const Policy& policy, const Submitter& who) {
  const RoutingRules& rules = *policy.routing;
  if (names_a_queue(who) && !rules.override_named_queue) return std::optional<std::string>();
  Variables variables(policy, who);
  for (std::size_t next = 0; next < rules.mappings.size(); ++next) {
    const MappingRule& rule = rules.mappings[next];
    if (!applies(rule, who, variables)) continue;
    if (rule.action == MappingRule::Action::reject) {
      return fail(ErrorCode::denied, "mapping rule {} rejects the application", next + 1);
    }
    if (rule.action == MappingRule::Action::set_default) {
      variables.set_default(rule.target);
      continue;
    }
    const Result<std::string> target =
        resolve_target(policy, variables.in_path(rule.target), rule.may_create);
    if (target) return std::optional(*target);
    if (rule.fallback == MappingRule::Fallback::skip) continue;
    const Result<std::string> usual = resolve_target(policy, variables.in_path("%default"), false);
    if (usual && rule.fallback == MappingRule::Fallback::place_default) return std::optional(*usual);
    return fail(ErrorCode::denied, "mapping rule {} cannot place the application: {}", next + 1,
                target.error().message);
  }
  return std::optional<std::string>();
}

}  // namespace allot
