#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "allot/error.h"

namespace allot {

// For one file together with all that it includes.
inline constexpr std::size_t kMaxFileBytes = std::size_t{32} << 20;

// The bytes of a file. Stops reading once there are too many.
Result<std::string> read_file(const std::filesystem::path& file);

// `file` only names the bytes in an error.
Result<std::string> to_utf8(std::string bytes, const std::string& encoding,
                            const std::filesystem::path& file);

// Turns offsets into a text into "FILE:LINE".
class LineIndex {
 public:
  LineIndex(const std::filesystem::path& file, std::string_view text);
  [[nodiscard]] std::string at(std::ptrdiff_t offset) const;

 private:
  std::string file_;
  std::vector<std::ptrdiff_t> line_ends_;
};

}  // namespace allot
