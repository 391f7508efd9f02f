#include "stress/host/history.h"

#include <fmt/core.h>

namespace allot::stress {
namespace {

constexpr std::array kVerbNames{"heartbeat",
                                "add_node",
                                "resize_node",
                                "relabel_node",
                                "drain_node",
                                "remove_node",
                                "complete",
                                "stop",
                                "hand_back",
                                "submit",
                                "ask",
                                "blacklist",
                                "move",
                                "set_priority",
                                "restart_app",
                                "finish",
                                "recover_app",
                                "recover_container",
                                "finish_recovery",
                                "reload",
                                "add_label",
                                "advance",
                                "report",
                                "audit",
                                "work",
                                "drain"};
static_assert(kVerbNames.size() == static_cast<std::size_t>(Verb::drain) + 1);
constexpr std::array kEventNames{"granted",      "stop_requested", "ended",        "reserved",
                                 "unreserved",   "offered",        "unknown_node", "orphan",
                                 "node_expired", "app_activated",  "app_expired"};
constexpr std::array kReasonNames{"",           " completed", " released", " handed_back", " app_finished",
                                  " node_lost", " unclaimed"};
constexpr std::array kChangeNames{" add", " cancel", " set"};

template <class Names, class Enum>
std::string name_in(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

template <class Kind>
std::string field(std::string_view name, Id<Kind> id) {
  return id ? fmt::format(" {}={:x}", name, id.value) : "";
}

std::string field(const Resources& size) {
  return size == Resources{} ? "" : fmt::format(" size={}/{}/{}", size[kMemory], size[kCores], size[kGpus]);
}

std::string field(AskKey key) { return fmt::format(" ask={}.{}", key.priority, key.id); }

std::string describe(const Call& call) {
  std::string line = name_in(kVerbNames, call.verb) + field("node", call.node) + field("app", call.app);
  if (call.verb == Verb::ask) line += field(call.key) + name_in(kChangeNames, call.change);
  if (call.number != 0) line += fmt::format(" {}", call.number);
  line += field(call.size);
  if (call.label != 0) line += fmt::format(" label={}", kLabels.at(call.label));
  if (call.flag) line += " flag";
  if (!call.text.empty()) line += " " + call.text;
  for (const ContainerId container : call.containers) line += field("container", container);
  return line;
}

std::string describe(const Event& event) {
  std::string line = "  -> " + name_in(kEventNames, event.kind) + name_in(kReasonNames, event.reason) +
                     field("node", event.node) + field("app", event.app) +
                     field("container", event.container);
  if (event.size != nullptr) line += field(event.ask()) + field(*event.size);
  return event.master ? line + " master" : line;
}

}  // namespace

std::string describe(const Entry& entry) {
  return std::visit([](const auto& what) { return describe(what); }, entry.what);
}

}  // namespace allot::stress
