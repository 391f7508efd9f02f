#pragma once

#include <cstdlib>
#include <string_view>

#include "allot/error.h"

namespace allot::stress {

// Each target defines this. A reader may refuse anything, but must say why, and must not crash or throw.
void read_anything(std::string_view bytes);

inline bool accepted(const Status& status) {
  if (!status && status.error().message.empty()) std::abort();
  return status.ok();
}

}  // namespace allot::stress
