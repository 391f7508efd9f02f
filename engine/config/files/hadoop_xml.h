#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "allot/error.h"

namespace allot {

inline constexpr int kMaxIncludeDepth = 16;
inline constexpr int kMaxIncludedFiles = 1000;
inline constexpr int kMaxElementDepth = 64;

struct Property {
  std::string name;
  std::optional<std::string> value;  // An empty <value> is none. Spaces count.
  bool final = false;
  std::string source;
};

// The properties of a file and of the local files that it includes, in the order in which they stand.
Result<std::vector<Property>> read_hadoop_xml(const std::filesystem::path& file);

}  // namespace allot
