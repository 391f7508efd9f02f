#include "engine/config/keys/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <cmath>
#include <ranges>

namespace allot {
namespace {

// Debian's Abseil has a string_view of its own.
absl::string_view to_absl(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

std::string_view trimmed(std::string_view text) {
  const absl::string_view rest = absl::StripAsciiWhitespace(to_absl(text));
  return {rest.data(), rest.size()};
}

std::string lower_case(std::string_view text) { return absl::AsciiStrToLower(to_absl(text)); }

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  if (parts.empty()) parts.push_back(text);
  return parts;
}

std::vector<std::string> split_list(std::string_view text, char separator) {
  std::vector<std::string> items;
  for (const std::string_view part : split(text, separator)) {
    if (!trimmed(part).empty()) items.emplace_back(trimmed(part));
  }
  return items;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const bool hexadecimal = text.find_first_of("xX") != std::string_view::npos;
  const bool parsed =
      hexadecimal ? absl::SimpleHexAtoi(to_absl(text), &value) : absl::SimpleAtoi(to_absl(text), &value);
  return parsed ? std::optional(value) : std::nullopt;
}

std::optional<float> parse_float(std::string_view text) {
  text = trimmed(text);
  if (!text.empty() && std::string_view("fFdD").find(text.back()) != std::string_view::npos)
    text.remove_suffix(1);
  float value = 0;
  return absl::SimpleAtof(to_absl(text), &value) && std::isfinite(value) ? std::optional(value)
                                                                         : std::nullopt;
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word != "true" && word != "false") return std::nullopt;
  return word == "true";
}

}  // namespace allot
