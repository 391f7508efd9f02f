#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "allot/error.h"

namespace allot {

// Hadoop's "USER,USER GROUP,GROUP". A "*" on either side admits everybody, and a blank list nobody.
class AccessList {
 public:
  AccessList() = default;
  explicit AccessList(std::string_view text);

  [[nodiscard]] bool admits(std::string_view user, std::span<const std::string> groups) const;

 private:
  bool everybody_ = false;
  std::vector<std::string> users_;  // Both are sorted.
  std::vector<std::string> groups_;
};

// Who may use priorities up to a maximum.
struct PriorityGrant {
  AccessList holders;
  int maximum = 0;
  std::optional<int> usual;
};

// "[user=A group=B max_priority=2 default_priority=1][...]", sorted by rising maximum, then from the last.
Result<std::vector<PriorityGrant>> parse_priority_grants(std::string_view text);

}  // namespace allot
