#include "engine/config/advice/queue_key.h"

#include <algorithm>
#include <array>

#include "engine/config/keys/ignored.h"
#include "engine/config/routing/creation.h"

namespace allot {
namespace {

constexpr auto kTemplates = std::to_array<std::string_view>(
    {"leaf-queue-template.", "auto-queue-creation-v2.template.", "auto-queue-creation-v2.leaf-template.",
     "auto-queue-creation-v2.parent-template."});

std::string_view first_part(std::string_view text) { return text.substr(0, text.find('.')); }

bool starts_a_setting(std::string_view text) {
  const auto is_known = [&](const KeyInfo& info) {
    return is_queue_key(info) && first_part(info.suffix()) == first_part(text);
  };
  return text.starts_with(kTemplates.front()) || std::ranges::any_of(kKeys, is_known) ||
         std::ranges::any_of(kIgnoredKeys, is_known);
}

bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

bool is_queue_key(const KeyInfo& info) {
  const std::string_view scope = info.scope();
  return scope == "QUEUE" || scope == "LEAF" || scope == "PARENT" || scope == "LABEL";
}

QueueKeyParts split_queue_key(const Policy& policy, std::string_view key) {
  QueueKeyParts parts{.nearest = nearest_queue(policy, key.substr(0, key.rfind('.')))};
  std::string_view rest = key.substr(policy.queue(parts.nearest).path.size() + 1);
  // The path ends where a known setting starts. If none does, all of the rest is a misspelt one.
  for (std::string_view scan = rest; scan.find('.') != std::string_view::npos && !starts_a_setting(scan);) {
    parts.missing.push_back(first_part(scan));
    scan.remove_prefix(parts.missing.back().size() + 1);
    if (starts_a_setting(scan)) rest = scan;
  }
  if (!starts_a_setting(rest)) parts.missing.clear();
  parts.in_template =
      std::ranges::any_of(kTemplates, [&](std::string_view prefix) { return consume(rest, prefix); });
  parts.in_label = consume(rest, "accessible-node-labels.");
  parts.setting = parts.in_label ? rest.substr(rest.find('.') + 1) : rest;
  return parts;
}

}  // namespace allot
