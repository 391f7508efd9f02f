#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace allot::stress {

// A promise that the scheduler has broken.
class Violation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
void require(bool holds, fmt::format_string<Arguments...> otherwise, Arguments&&... arguments) {
  if (!holds) throw Violation(fmt::format(otherwise, std::forward<Arguments>(arguments)...));
}

}  // namespace allot::stress
