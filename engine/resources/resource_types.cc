#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <charconv>

#include "allot/resources.h"
#include "engine/config/keys/text.h"
#include "engine/resources/units.h"
#include "engine/support/errors.h"

namespace allot {

std::optional<std::size_t> ResourceTypes::index_of(std::string_view name) const {
  for (std::size_t type = 0; type < size(); ++type) {
    if (types_[type].name == name) return type;
  }
  return std::nullopt;
}

Result<std::int64_t> ResourceTypes::parse(std::size_t type, std::string_view text) const {
  text = trimmed(text);
  std::uint64_t amount = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), amount);
  const std::string_view unit = trimmed(text.substr(end - text.data()));
  if (failure == std::errc::result_out_of_range) return invalid("{} is too large", text);
  if (failure != std::errc() || !std::ranges::all_of(unit, absl::ascii_isalpha)) {
    return invalid("'{}' is not an amount of {}: write a whole number, 0 or more", text, types_[type].name);
  }
  return convert_units(amount, unit.empty() ? types_[type].unit : unit, types_[type].unit);
}

std::string ResourceTypes::describe(const Resources& amount) const {
  std::vector<std::string> parts;
  for (std::size_t type = 0; type < size(); ++type) {
    if (type <= kCores || amount[type] != 0)
      parts.push_back(fmt::format("{}={}", types_[type].name, amount[type]));
  }
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

}  // namespace allot
