#pragma once

#include <string_view>
#include <vector>

#include "engine/config/keys/table.h"
#include "engine/config/policy.h"

namespace allot {

// A key of the form root.a.b.setting, taken apart.
struct QueueKeyParts {
  QueueIndex nearest = kRoot;             // The last queue on its path that exists.
  std::vector<std::string_view> missing;  // The rest of the path.
  bool in_template = false;
  bool in_label = false;
  std::string_view setting;  // What follows the path, the template and the label.
};

// `key` starts with "root.".
QueueKeyParts split_queue_key(const Policy& policy, std::string_view key);

bool is_queue_key(const KeyInfo& info);

}  // namespace allot
