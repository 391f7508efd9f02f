#pragma once

#include <fmt/core.h>

#include <utility>

#include "allot/error.h"

// Returns from the calling function if a Status or a Result holds an error.
#define ALLOT_TRY(expression)                                                                  \
  do {                                                                                         \
    if (const auto& allot_tried = (expression); !allot_tried.ok()) return allot_tried.error(); \
  } while (false)

namespace allot {

template <class... Args>
Error fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  return {code, fmt::format(format, std::forward<Args>(args)...)};
}

template <class... Args>
Error invalid(fmt::format_string<Args...> format, Args&&... args) {
  return fail(ErrorCode::invalid, format, std::forward<Args>(args)...);
}

}  // namespace allot
