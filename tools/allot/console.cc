#include "tools/allot/console.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

namespace allot::tools {

std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    shown += absl::ascii_iscntrl(letter) ? fmt::format("\\x{:02x}", letter) : std::string(1, letter);
  }
  return shown;
}

std::string grouped(std::int64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

void warn(const std::string& message) { std::cerr << "allot: warning: " << printable(message) << '\n'; }

Exit complain(Exit status, const Error& error) {
  std::cerr << "allot: " << printable(error.message) << '\n';
  return status;
}

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::show(std::string_view text) const {
  if (on_terminal_) std::cerr << "\r\x1b[K" << text << std::flush;
}

}  // namespace allot::tools
