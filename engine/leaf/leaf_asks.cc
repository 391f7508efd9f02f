// An ask's way through a leaf.

#include "engine/leaf/leaf.h"

namespace allot {
namespace {

// Frameworks that give each task an ask of its own would otherwise grow without bound.
constexpr std::size_t kMostSpentAsks = 1024;

double pending_memory(const Ask& ask) {
  return ask.count == 0 ? 0 : static_cast<double>(ask.count) * static_cast<double>((*ask.size)[kMemory]);
}

Ask& open_or_create(App& app, AskKey key) {
  if (auto spent = app.spent_asks.extract(key))
    return app.open_asks.insert(std::move(spent)).position->second;
  Ask& ask = app.open_asks[key];
  ask.key = key;
  return ask;
}

}  // namespace

void Leaf::edit_ask(App& app, const AskEdit& edit) {
  Ask& ask = open_or_create(app, edit.key);
  const bool was_open = ask.count > 0;
  const PartitionIndex was_in = ask.partition;
  app.pending_memory -= pending_memory(ask);
  ask.apply(edit);
  app.pending_memory += pending_memory(ask);
  if (ask.count > 0) count_open(app, ask.partition, 1);
  if (was_open) count_open(app, was_in, -1);
  if (ask.count == 0) {
    shelve(app, ask);
  } else if (!was_open) {
    ask.waiting_since = context_.now;
    users_.set_asking(app, true);
  }
  order_.demand_changed(app);
  users_.recount_contenders();
  if (tired_) reopen();
}

void Leaf::ask_for_master(App& app) {
  if (app.facts.master_size == nullptr) return;
  app.awaits_master = true;
  app.facts.master_since.store(-1, std::memory_order_relaxed);
  edit_ask(app, {.kind = AskEdit::Kind::set,
                 .key = kMasterAsk,
                 .size = app.facts.master_size,
                 .count = 1,
                 .partition = app.facts.master_asks_in});
}

void Leaf::close(App& app, Ask& ask) {
  count_open(app, ask.partition, -1);
  shelve(app, ask);
}

void Leaf::shelve(App& app, Ask& ask) {
  const bool keep = ask.reservations > 0 || app.spent_asks.size() < kMostSpentAsks;
  auto spent = app.open_asks.extract(ask.key);
  if (keep) app.spent_asks.insert(std::move(spent));
  if (app.open_asks.empty()) users_.set_asking(app, false);
}

void Leaf::count_open(App& app, PartitionIndex partition, int change) {
  if (partition >= app.open_asks_in.size()) app.open_asks_in.resize(partition + 1);
  const std::int64_t edge = change > 0 ? 1 : 0;
  app.open_asks_in[partition] += change;
  if (app.open_asks_in[partition] == edge) order_.post(app, partition);
  lanes_[partition].open_asks += change;
  if (lanes_[partition].open_asks == edge) reopen();
}

}  // namespace allot
