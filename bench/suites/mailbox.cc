// What it costs to post a letter and collect it.

#include "actors/runtime/mailbox.h"

#include <benchmark/benchmark.h>

#include <vector>

namespace allot::bench {
namespace {

struct Numbers {
  std::vector<std::int64_t> values;

  void clear() { values.clear(); }
};

// The arguments are the number of mailboxes that messages are spread over, and the messages in a turn.
// With a mailbox for each leaf, a turn's messages would seldom share a letter.
void mailbox_turn(benchmark::State& state) {
  using Letter = Mailbox<Numbers>::Letter;
  std::vector<Mailbox<Numbers>> mailboxes(state.range(0));
  std::vector<Letter*> open(mailboxes.size());
  std::vector<Letter*> arrived;
  for ([[maybe_unused]] auto step : state) {
    for (std::int64_t message = 0; message < state.range(1); ++message) {
      const std::size_t to = message % mailboxes.size();
      if (open[to] == nullptr) open[to] = mailboxes[to].blank();
      open[to]->values.push_back(message);
    }
    for (std::size_t to = 0; to < mailboxes.size(); ++to) {
      if (open[to] == nullptr) continue;
      mailboxes[to].post(std::exchange(open[to], nullptr));
      mailboxes[to].collect(arrived);
      for (Letter* letter : arrived) mailboxes[to].recycle(letter);
    }
  }
  state.SetItemsProcessed(state.iterations() * state.range(1));
}
BENCHMARK(mailbox_turn)->Args({1, 1})->Args({2, 256})->Args({200, 256});

}  // namespace
}  // namespace allot::bench
