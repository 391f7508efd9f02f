#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "allot/error.h"
#include "engine/config/keys/keys.h"
#include "engine/config/policy.h"

namespace allot {

// Legacy and JSON rules both come to this.
struct MappingRule {
  enum class Subject : std::uint8_t { anyone, user, group, application };
  enum class Action : std::uint8_t { place, reject, set_default };
  enum class Fallback : std::uint8_t { skip, place_default, reject };

  Subject subject = Subject::anyone;
  std::string matches;
  Action action = Action::place;
  std::string target;  // A queue's path, any part of which may be a %variable.
  bool may_create = true;
  Fallback fallback = Fallback::skip;  // What happens if the target is no use.
};

struct RoutingRules {
  bool check_access = false;
  int max_priority = 0;
  bool override_named_queue = false;
  std::vector<MappingRule> mappings;
  std::map<std::pair<std::string, std::string>, int> workflow_priorities;  // By queue path and workflow.
};

// `policy`'s queues are complete.
RoutingRules read_routing_rules(const Keys& keys, const Policy& policy);

Result<std::vector<MappingRule>> parse_json_rules(std::string_view text);

}  // namespace allot
