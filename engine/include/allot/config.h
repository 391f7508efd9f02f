#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "allot/error.h"

namespace allot {

// Hadoop's keys and values, from files or from memory. A plain value: copy it, but do not share a
// changing one between threads.
class Config {
 public:
  struct Entry {
    std::string value;   // Before ${variables} are expanded.
    std::string source;  // "FILE:LINE", or empty for a key that was set in memory.
    bool final = false;  // Later files cannot change it. set() can.
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

  Config() = default;
  Config(std::initializer_list<std::pair<std::string_view, std::string_view>> keys);

  // Reads Hadoop XML files in order; later keys replace earlier ones.
  static Result<Config> from_files(std::span<const std::filesystem::path> files);
  Status add_file(const std::filesystem::path& file);

  Config& set(std::string_view key, std::string_view value);
  Config& erase(std::string_view key);

  // The value with its ${variables} expanded, or nothing if the key is not set.
  Result<std::optional<std::string>> get(std::string_view key) const;
  [[nodiscard]] const Entries& entries() const { return entries_; }

 private:
  Entries entries_;
};

}  // namespace allot
