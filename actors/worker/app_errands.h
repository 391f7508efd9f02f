#pragma once

// What the calls about an application come to, on the worker that owns it.

#include <memory>
#include <span>

#include "actors/messages.h"

namespace allot {

struct Destination {
  QueueIndex leaf = kNoQueue;
  unsigned worker = 0;
  std::shared_ptr<const void> tenancy;
};

void join_leaf(Worker& worker, App& app, Destination destination);
void move_app(Worker& worker, App& app, Destination destination);
void restart_attempt(Worker& worker, App& app, bool keep_containers);
void finish_app(Worker& worker, App& app);
void restore_ask(App& app, const Grant& grant, const NodeFacts& node);

struct Survivor {
  ContainerId id;
  const Resources* size = nullptr;
  AskKey key;
  bool master = false;
  std::shared_ptr<const NodeFacts> node;
};

// Charges for containers from before a restart, and hands them to their nodes.
void adopt_survivors(Worker& worker, App& app, std::span<const Survivor> survivors);

}  // namespace allot
