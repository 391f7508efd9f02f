#pragma once

// The events of a scenario. They are called steps here, to tell them from the scheduler's events.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "allot/ids.h"

namespace allot::bench {

using Names = std::vector<std::string>;
using Counts = std::map<std::string, std::int64_t>;  // By resource type, host or rack.

namespace step {

struct Configure {
  std::optional<std::vector<std::filesystem::path>> files;  // Replace every key.
  std::map<std::string, std::optional<std::string>> keys;   // No value removes the key.
};

struct AddLabel {
  std::string label;
  bool exclusive = true;
};

struct AddNode {
  std::string node;
  Counts resources;
  std::string rack = "/default-rack";
  std::string label;
};

struct ResizeNode {
  std::string node;
  Counts resources;
};

struct RelabelNode {
  std::string node;
  std::string label;
};

struct DrainNode {
  std::string node;
  bool draining = true;
};

struct RemoveNode {
  std::string node;
};

struct Beat {
  std::string node;
  Names completed;
};

struct Submit {
  std::string app;
  std::string user;
  std::string queue = "default";
  std::optional<Names> groups;
  std::optional<int> priority;
  std::optional<std::string> label;
  std::optional<Counts> master;
  std::optional<std::chrono::milliseconds> lifetime;
  std::string workflow;
};

struct Ask {
  std::string app;
  Counts resources;
  std::int64_t count = 0;
  AskKey key;
  std::optional<std::string> label;
  Counts hosts;
  Counts racks;
  bool relax = true;
};

struct Blacklist {
  std::string app;
  Names add;
  Names remove;
};

struct Move {
  std::string app;
  std::string queue;
};

struct SetPriority {
  std::string app;
  int priority = 0;
};

struct NewAttempt {
  std::string app;
  bool keep_containers = false;
};

struct Finish {
  std::string app;
};

struct Release {
  std::string container;
};

struct Wait {
  std::chrono::milliseconds time{};
};

struct Restart {};

struct Report {};

// A well-formed event that needs a feature which allot lacks.
struct Unsupported {
  std::string feature;
};

}  // namespace step

using Action =
    std::variant<step::Configure, step::AddLabel, step::AddNode, step::ResizeNode, step::RelabelNode,
                 step::DrainNode, step::RemoveNode, step::Beat, step::Submit, step::Ask, step::Blacklist,
                 step::Move, step::SetPriority, step::NewAttempt, step::Finish, step::Release, step::Wait,
                 step::Restart, step::Report, step::Unsupported>;

struct Step {
  std::size_t line = 0;
  Action action;
};

struct Scenario {
  std::string name;  // For messages.
  std::size_t config_line = 1;
  step::Configure config;
  std::vector<Step> steps;
  std::vector<std::string> warnings;  // Fields that no event has.
};

}  // namespace allot::bench
