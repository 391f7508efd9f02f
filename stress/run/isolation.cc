#include "stress/run/isolation.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

namespace allot::stress {
namespace {

[[noreturn]] void be_child(const std::function<void()>& job, bool silent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (silent) {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
  }
  try {
    job();
  } catch (const std::exception& failure) {
    fmt::print("violation: {}\n", failure.what());
    std::exit(EXIT_FAILURE);
  }
  // Not _exit(): the leak checker runs at exit.
  std::exit(EXIT_SUCCESS);
}

}  // namespace

bool passes_in_child(const std::function<void()>& job, bool silent) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) be_child(job, silent);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0)
    throw std::system_error(errno, std::generic_category(), "cannot run a child process");
  if (WIFSIGNALED(status) && !silent)
    fmt::print("violation: {}\n", WTERMSIG(status) == SIGALRM ? "it hangs" : strsignal(WTERMSIG(status)));
  return status == 0;
}

void expect_progress_within(unsigned seconds) { alarm(seconds); }

}  // namespace allot::stress
