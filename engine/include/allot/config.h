#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "allot/error.h"

namespace allot {

// Hadoop's keys and values, from files or from memory. A plain value: copy it, but do not share a
// changing one between threads.
class Config {
 public:
  struct Entry {
    std::string value;                   // Before ${variables} are expanded.
    std::string source;                  // "FILE:LINE", or empty for a key that was set in memory.
    bool final = false;                  // Later files cannot change it. set() can.
    std::vector<std::string> overruled;  // The source of each other value that a file gave it.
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
  void merge(const std::string& key, const std::string& value, const std::string& source);

  Entries entries_;
  std::set<std::string, std::less<>> final_keys_;  // A key can be final and have no value.
};

}  // namespace allot
