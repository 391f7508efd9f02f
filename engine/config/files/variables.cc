#include "engine/config/files/variables.h"

#include <cstdlib>
#include <optional>
#include <string_view>

#include "engine/support/errors.h"

namespace allot {
namespace {

// The first "${name}" whose name holds no space and no other variable. Empty if there is none.
std::string_view first_reference(std::string_view text) {
  for (std::size_t start = text.find("${"); start != std::string_view::npos;
       start = text.find("${", start + 1)) {
    const std::size_t end = text.find_first_of("} $", start + 2);
    if (end == std::string_view::npos) break;
    if (text[end] == '}' && end > start + 2) return text.substr(start, end + 1 - start);
  }
  return {};
}

std::optional<std::string> from_environment(std::string_view expression) {
  const std::size_t dash = expression.find('-');
  std::string name(expression.substr(0, dash));
  const bool has_default = dash != std::string_view::npos;
  const bool empty_is_unset = has_default && name.ends_with(':');
  if (empty_is_unset) name.pop_back();
  const char* value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): allot never sets one.
  if (value != nullptr && (*value != '\0' || !empty_is_unset)) return value;
  if (has_default) return std::string(expression.substr(dash + 1));
  return std::nullopt;
}

std::optional<std::string> value_of(std::string_view name, const Config::Entries& entries) {
  constexpr std::string_view kEnvironment = "env.";
  if (name.starts_with(kEnvironment)) {
    if (auto value = from_environment(name.substr(kEnvironment.size()))) return value;
  }
  const auto entry = entries.find(name);
  return entry == entries.end() ? std::nullopt : std::optional(entry->second.value);
}

}  // namespace

Result<std::string> expand_variables(std::string text, const Config::Entries& entries) {
  for (int done = 0;; ++done) {
    const std::string_view reference = first_reference(text);
    if (reference.empty()) return text;
    const std::optional<std::string> value = value_of(reference.substr(2, reference.size() - 3), entries);
    if (!value) return text;
    if (done == kMaxSubstitutions) {
      return invalid("{} refers back to itself, or takes more than {} substitutions", reference,
                     kMaxSubstitutions);
    }
    if (text.size() + value->size() > kMaxExpandedBytes) {
      return invalid("{} expands to more than {} MiB", reference, kMaxExpandedBytes >> 20);
    }
    text.replace(reference.data() - text.data(), reference.size(), *value);
  }
}

}  // namespace allot
