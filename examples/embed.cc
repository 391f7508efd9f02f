#include <allot/scheduler.h>

#include <iostream>

int main() {
  auto scheduler = allot::Scheduler::create({{"yarn.scheduler.capacity.root.queues", "batch"},
                                             {"yarn.scheduler.capacity.root.batch.capacity", "100"}});
  if (!scheduler) return 1;  // scheduler.error().message says why.
  const auto node = scheduler->add_node({.name = "node1", .resources = {65536, 32}});
  const auto app = scheduler->submit({.user = "ada", .queue = "batch"});
  if (!node || !app || !scheduler->ask({.app = *app, .size = {2048, 1}})) return 1;
  scheduler->settle();  // Only so that the first heartbeat is sure to find the ask.

  if (!scheduler->heartbeat({.node = *node})) return 1;
  scheduler->settle();  // A real host would wait in drain() instead.
  std::vector<allot::Event> events;
  scheduler->drain(events);
  for (const allot::Event& event : events)
    if (event.kind == allot::EventKind::granted) std::cout << (*event.size)[allot::kMemory] << " MB\n";
}
