#include <cstddef>
#include <cstdint>

#include "stress/fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  allot::stress::read_anything({reinterpret_cast<const char*>(data), size});
  return 0;
}
