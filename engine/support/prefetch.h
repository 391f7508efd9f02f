#pragma once

#include <cstddef>
#include <cstdint>

namespace allot {

// `start` may be null, so the address is worked out as an integer.
inline void prefetch(const void* start, std::size_t cache_lines = 1) {
  for (std::size_t line = 0; line < cache_lines; ++line)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(start) + (64 * line)));
}

}  // namespace allot
