// The linker sends the program's calls for memory and for locks through the counters here.

#include <pthread.h>

#include <new>

#include "tests/stress/churn.h"

namespace allot::stress {

thread_local std::int64_t allocations = 0;
thread_local std::int64_t locks = 0;

// The names must match the --wrap options in CMakeLists.txt.
#define ALLOT_COUNT(counter, symbol, Returned, parameters, arguments) \
  extern "C" Returned __real_##symbol parameters;                     \
  extern "C" Returned __wrap_##symbol parameters {                    \
    ++(counter);                                                      \
    return __real_##symbol arguments;                                 \
  }

ALLOT_COUNT(allocations, malloc, void*, (std::size_t size), (size))
ALLOT_COUNT(allocations, _Znwm, void*, (std::size_t size), (size))
ALLOT_COUNT(allocations, _Znam, void*, (std::size_t size), (size))
ALLOT_COUNT(allocations, _ZnwmSt11align_val_t, void*, (std::size_t size, std::align_val_t to), (size, to))
ALLOT_COUNT(locks, pthread_mutex_lock, int, (pthread_mutex_t * mutex), (mutex))
ALLOT_COUNT(locks, pthread_once, int, (pthread_once_t * once, void (*call)()), (once, call))

namespace {

class WarmPath : public testing::TestWithParam<unsigned> {};

TEST_P(WarmPath, TakesNoLockAndAllocatesNothing) {
  Rig rig({.threads = 0, .workers = GetParam()}, flat_queues({10, 20, 30, 40}));
  rig.add_nodes(24, 8);
  rig.settle();
  Churn churn(rig);
  const auto run = [&](int rounds) {
    int grants = 0;
    for (; rounds > 0; --rounds) {
      churn.beat_all();
      while (rig.scheduler.work()) continue;
      grants += churn.read();
    }
    return grants;
  };

  allocations = locks = 0;
  for (const char* queue : {"q0", "q1", "q2", "q3"}) rig.start_app(queue, kPlenty);
  run(1000);
  ASSERT_GT(allocations, 0) << "the counter is not linked in";
  ASSERT_GT(locks, 0) << "the counter is not linked in";

  allocations = locks = 0;
  const int grants = run(200);
  EXPECT_EQ(std::pair(allocations, locks), (std::pair<std::int64_t, std::int64_t>()));
  EXPECT_GT(grants, 15'000);
}

INSTANTIATE_TEST_SUITE_P(Workers, WarmPath, testing::Values(1, 2, 4));

}  // namespace
}  // namespace allot::stress
