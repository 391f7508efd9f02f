// Linked only into ThreadSanitizer builds, with --wrap on three of oneTBB's symbols. The packaged oneTBB
// is not instrumented, so the sanitizer cannot see that enqueueing a task happens before running it, nor
// that a task's memory has been freed before it is used again.  This tells it those two things.

#include <sanitizer/tsan_interface.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cstddef>
#include <new>

extern "C" void AnnotateIgnoreWritesBegin(const char* file, int line);
extern "C" void AnnotateIgnoreWritesEnd(const char* file, int line);

namespace allot::tsan {

using tbb::detail::d1::execution_data;
using tbb::detail::d1::small_object_pool;
using tbb::detail::d1::task;
using tbb::detail::d1::task_arena_base;

constexpr std::align_val_t kTaskAlignment{128};

class Handover final : public task {
 public:
  explicit Handover(task& inner) : inner_(&inner) {}

  task* execute(execution_data& data) override { return take()->execute(data); }
  task* cancel(execution_data& data) override { return take()->cancel(data); }

 private:
  task* take() {
    __tsan_acquire(this);
    task* inner = inner_;
    delete this;
    return inner;
  }

  task* inner_;
};

void real_enqueue(task& work, task_arena_base* arena) asm(
    "__real__ZN3tbb6detail2r17enqueueERNS0_2d14taskEPNS2_15task_arena_baseE");
void enqueue(task& work, task_arena_base* arena) asm(
    "__wrap__ZN3tbb6detail2r17enqueueERNS0_2d14taskEPNS2_15task_arena_baseE");
void* allocate(small_object_pool*& pool,
               std::size_t size) asm("__wrap__ZN3tbb6detail2r18allocateERPNS0_2d117small_object_poolEm");
void deallocate(small_object_pool& pool, void* memory, std::size_t size, const execution_data& data) asm(
    "__wrap__ZN3tbb6detail2r110deallocateERNS0_2d117small_object_poolEPvmRKNS2_14execution_dataE");

void enqueue(task& work, task_arena_base* arena) {
  // Never released. Otherwise oneTBB's last worker frees its globals, behind a count that the sanitizer
  // cannot see.
  [[maybe_unused]] static const auto* const kKeepAlive = new tbb::task_scheduler_handle(tbb::attach{});
  auto* handover = new Handover(work);
  __tsan_release(handover);
  // The sanitizer sees oneTBB's own memmove in here, but not the lock around it. None of our code runs.
  AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
  real_enqueue(*handover, arena);
  AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
}

void* allocate(small_object_pool*& pool, std::size_t size) {
  void* memory = ::operator new(size, kTaskAlignment);
  pool = static_cast<small_object_pool*>(memory);  // Never followed, but must not be null.
  return memory;
}

void deallocate(small_object_pool& /*pool*/, void* memory, std::size_t /*size*/,
                const execution_data& /*data*/) {
  ::operator delete(memory, kTaskAlignment);
}

}  // namespace allot::tsan
