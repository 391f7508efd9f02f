#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "allot/error.h"
#include "engine/config/keys/settings.h"
#include "engine/config/keys/table.h"

namespace allot {

// What has come of reading keys so far. Only the first error is kept, so readers need not stop at one.
struct Findings {
  std::optional<Error> error;
  std::vector<std::string> warnings;
  absl::flat_hash_set<const Setting*> read;

  void refuse(Error cause) {
    if (!error) error = std::move(cause);
  }
};

// Reads the keys under a prefix. The types are bool, int, std::int64_t, float and std::string.
class Keys {
 public:
  Keys(const Settings& settings, Findings& findings);

  // The keys under "`name`.".
  [[nodiscard]] Keys within(std::string_view name) const;
  // These keys, and those of `fallback` where these are not set.
  [[nodiscard]] Keys backed_by(const Keys& fallback) const;

  // Nothing if the key is not set, or is refused. `name` fills the key's "*".
  template <class T>
  [[nodiscard]] std::optional<T> find(Key key, std::string_view name = {}) const;
  // The table's default where find() gives nothing.
  template <class T>
  [[nodiscard]] T get(Key key) const;
  [[nodiscard]] std::vector<std::string> list(Key key) const;

  // The names for which a key with a "*" is set.
  [[nodiscard]] std::vector<std::string> names_in(Key key) const;
  // The distinct first parts of these keys, sorted.
  [[nodiscard]] std::vector<std::string> first_parts() const;

  // Both name the key, its value and its line.
  void refuse(Key key, std::string_view why, std::string_view name = {}) const;
  void warn(Key key, std::string_view why) const;

 private:
  struct Layer {
    std::span<const Setting> settings;
    std::size_t prefix_size = 0;

    [[nodiscard]] std::string_view rest(const Setting& setting) const {
      return std::string_view(setting.key).substr(prefix_size);
    }
    [[nodiscard]] Layer narrowed(std::string_view prefix) const;
  };

  [[nodiscard]] const Setting* lookup(Key key, std::string_view name) const;
  [[nodiscard]] std::string describe(Key key, std::string_view why, std::string_view name) const;

  absl::InlinedVector<Layer, 2> layers_;
  std::string prefix_;
  Findings* findings_;
};

}  // namespace allot
