#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace allot {

// Something that an executor runs. Any thread may call either method.
class Runnable {
 public:
  virtual ~Runnable() = default;

  // Sequentially consistent with what makes it true: see Executor::wake().
  [[nodiscard]] virtual bool has_work() const = 0;
  // Handles up to `most` letters, unless another thread is at it. False if it handled none.
  virtual bool try_turn(std::size_t most) noexcept = 0;
};

// Runs workers on threads of a oneTBB arena, on threads that the host lends, or on both. With a seed,
// lent threads take workers and batch sizes in a random but repeatable order. Any thread may call
// anything between start() and stop().
class Executor {
 public:
  Executor(unsigned threads, std::optional<std::uint64_t> seed);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  void start(std::vector<Runnable*> workers);
  // Returns once no thread of the arena is in a worker. What is still in the mailboxes stays there.
  void stop();

  // After posting to the worker.
  void wake(unsigned worker) {
    if (arena_) schedule(worker % static_cast<unsigned>(runners_.size()));
  }

  bool work(unsigned worker);
  bool work();

  [[nodiscard]] bool has_threads() const { return arena_ != nullptr; }

 private:
  struct Arena;
  // Runs every n-th worker, as one task that exists only while they have work.
  struct alignas(64) Runner {
    // Sequentially consistent: a runner clears it and then looks at its mailboxes; a sender signals a
    // mailbox and then looks at this. One of them sees the other.
    std::atomic<bool> scheduled = false;
  };

  void schedule(unsigned runner);
  void enqueue(unsigned runner);
  void run(unsigned runner);
  bool serve(unsigned runner);
  [[nodiscard]] bool has_work(unsigned runner) const;
  std::uint64_t draw();

  unsigned threads_;
  bool seeded_;
  std::vector<Runnable*> workers_;
  std::vector<Runner> runners_;
  std::unique_ptr<Arena> arena_;
  std::atomic<bool> stopping_ = false;           // Relaxed: only a request.
  alignas(64) std::atomic<unsigned> tasks_ = 0;  // A task's last act releases it; stop() acquires.
  std::atomic<std::uint64_t> random_;            // Relaxed: guards nothing.
};

}  // namespace allot
