#include "engine/config/advice/warnings.h"

#include <fmt/format.h>

#include "engine/config/advice/diagnosis.h"
#include "engine/config/advice/rehearsal.h"

namespace allot {
namespace {

void add_overruled(const Setting& setting, const Config::Entry& entry, std::vector<std::string>& warnings) {
  for (const std::string& source : entry.overruled) {
    warnings.push_back(fmt::format("{}: {}: overruled by the {}value at {}", source, setting.key,
                                   entry.final ? "final " : "repeated key's ",
                                   entry.source.empty() ? "run time" : entry.source));
  }
}

// One template is read for many queues.
std::vector<std::string> without_repeats(const std::vector<std::string>& lines) {
  absl::flat_hash_set<std::string_view> seen;
  std::vector<std::string> result;
  for (const std::string& line : lines) {
    if (seen.insert(line).second) result.push_back(line);
  }
  return result;
}

}  // namespace

std::vector<std::string> list_warnings(const Policy& policy, const Config& config, Findings findings) {
  rehearse_creation(policy, findings);
  std::vector<std::string> warnings = without_repeats(findings.warnings);
  std::vector<std::string_view> unrelated;
  // Both are in the order of their keys.
  auto entry = config.entries().begin();
  for (const Setting& setting : policy.settings->all()) {
    if (findings.read.contains(&setting))
      add_overruled(setting, entry->second, warnings);
    else if (const auto why = why_unread(policy, setting.key))
      warnings.push_back(fmt::format("{}: {}", setting.where(), *why));
    else
      unrelated.push_back(setting.key);
    ++entry;
  }
  if (!unrelated.empty()) {
    warnings.push_back(
        fmt::format("keys with no bearing on scheduling are ignored: {}{}", unrelated.front(),
                    unrelated.size() > 1 ? fmt::format(" and {} more", unrelated.size() - 1) : ""));
  }
  return warnings;
}

}  // namespace allot
