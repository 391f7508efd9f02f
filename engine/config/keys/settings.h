#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "allot/config.h"
#include "allot/error.h"

namespace allot {

// For the values of all keys together.
inline constexpr std::size_t kMaxSettingsBytes = std::size_t{64} << 20;

struct Setting {
  std::string key;
  std::string value;
  std::string source;
  std::optional<Error> broken;  // Its variables cannot be expanded, which matters only if it is read.

  // "FILE:LINE: KEY"
  [[nodiscard]] std::string where() const { return source.empty() ? key : source + ": " + key; }
};

// A configuration's keys in sorted order, with their variables expanded.
class Settings {
 public:
  static Result<std::shared_ptr<const Settings>> expand(const Config& config);

  [[nodiscard]] std::span<const Setting> all() const { return settings_; }

 private:
  std::vector<Setting> settings_;
};

}  // namespace allot
