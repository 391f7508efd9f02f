#pragma once

// How the commands talk to a person.

#include <cstdint>
#include <string>
#include <string_view>

#include "allot/error.h"

namespace allot::tools {

enum class Exit : std::uint8_t {
  ok = 0,
  refused = 1,     // The configuration, or a step of a workload.
  unreadable = 2,  // A file or the command line.
  fault = 3,       // The books did not balance, or the output could not be written.
};

// Control characters in users' names are shown as escapes, so that they cannot drive the terminal.
std::string printable(std::string_view text);

// 1234567 as "1,234,567".
std::string grouped(std::int64_t count);

void warn(const std::string& message);
Exit complain(Exit status, const Error& error);

// One line on standard error that is rewritten, and erased at the end. Shown on a terminal only.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { show(""); }

  void show(std::string_view text) const;

 private:
  bool on_terminal_;
};

}  // namespace allot::tools
