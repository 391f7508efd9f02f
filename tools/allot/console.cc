#include "tools/allot/console.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <iostream>

namespace allot::tools {

std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    shown += absl::ascii_iscntrl(letter) ? fmt::format("\\x{:02x}", letter) : std::string(1, letter);
  }
  return shown;
}

void warn(const std::string& message) { std::cerr << "allot: warning: " << printable(message) << '\n'; }

Exit complain(Exit status, const Error& error) {
  std::cerr << "allot: " << printable(error.message) << '\n';
  return status;
}

}  // namespace allot::tools
