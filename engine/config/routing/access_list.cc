#include "engine/config/routing/access_list.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "engine/config/keys/text.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

Result<int> parse_priority(std::string_view field, std::string_view text) {
  const std::optional<std::int64_t> value = parse_integer(text);
  if (!value || !std::in_range<int>(*value)) return invalid("{} must be a whole number", field);
  return static_cast<int>(*value);
}

Result<PriorityGrant> parse_grant(std::string_view text) {
  std::map<std::string, std::string> fields{
      {"user", ""}, {"group", ""}, {"max_priority", ""}, {"default_priority", ""}};
  for (const std::string& item : split_list(text, ' ')) {
    const std::vector<std::string> sides = split_list(item, '=');
    if (sides.size() < 2) continue;
    const auto field = fields.find(lower_case(sides[0]));
    if (field == fields.end())
      return invalid("'{}' is not user, group, max_priority or default_priority", sides[0]);
    field->second = sides[1];
  }
  if (fields["user"].empty() && fields["group"].empty())
    return invalid("[{}] names no user and no group", text);
  const Result<int> maximum = parse_priority("max_priority", fields["max_priority"]);
  ALLOT_TRY(maximum);
  PriorityGrant grant{.holders = AccessList(fields["user"] + " " + fields["group"]), .maximum = *maximum};
  if (fields["default_priority"].empty()) return grant;
  const Result<int> usual = parse_priority("default_priority", fields["default_priority"]);
  ALLOT_TRY(usual);
  grant.usual = std::max(*usual, 0);
  return grant;
}

}  // namespace

AccessList::AccessList(std::string_view text) {
  const std::size_t space = std::min(text.find(' '), text.size());
  const std::string_view users = text.substr(0, space);
  const std::string_view groups = text.substr(space);
  everybody_ = trimmed(users) == "*" || trimmed(groups) == "*";
  users_ = split_list(users);
  groups_ = split_list(groups);
  std::ranges::sort(users_);
  std::ranges::sort(groups_);
}

bool AccessList::admits(std::string_view user, std::span<const std::string> groups) const {
  return everybody_ || std::ranges::binary_search(users_, user, std::less<>()) ||
         std::ranges::any_of(
             groups, [&](const std::string& group) { return std::ranges::binary_search(groups_, group); });
}

Result<std::vector<PriorityGrant>> parse_priority_grants(std::string_view text) {
  std::vector<PriorityGrant> grants;
  for (const std::string_view part : split(text, ']')) {
    const std::size_t open = part.find('[');
    if (open == std::string_view::npos || trimmed(part.substr(open + 1)).empty()) continue;
    Result<PriorityGrant> grant = parse_grant(part.substr(open + 1));
    ALLOT_TRY(grant);
    const auto place = std::ranges::lower_bound(grants, grant->maximum, {}, &PriorityGrant::maximum);
    grants.insert(place, *std::move(grant));
  }
  return grants;
}

}  // namespace allot
