#pragma once

// Values as Hadoop spells them.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace allot {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

// Every part as it stands, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);
// Trimmed parts, without the blank ones.
std::vector<std::string> split_list(std::string_view text, char separator = ',');

// Decimal, or hexadecimal after "0x".
std::optional<std::int64_t> parse_integer(std::string_view text);
// Finite, with Java's optional "f" or "d" at the end.
std::optional<float> parse_float(std::string_view text);
std::optional<bool> parse_flag(std::string_view text);

}  // namespace allot
