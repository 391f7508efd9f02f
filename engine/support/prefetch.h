#pragma once

#include <cstddef>

namespace allot {

inline void prefetch(const void* start, std::size_t cache_lines = 1) {
  for (std::size_t line = 0; line < cache_lines; ++line)
    __builtin_prefetch(static_cast<const char*>(start) + (64 * line));
}

}  // namespace allot
