// The tables in docs/configuration.md come from the parser's own. ALLOT_UPDATE_DOCS=1 rewrites them.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "engine/config/files/hadoop_xml.h"
#include "engine/config/files/text_file.h"
#include "engine/config/files/variables.h"
#include "engine/config/keys/ignored.h"
#include "engine/config/keys/table.h"
#include "engine/config/load/queue_source.h"
#include "engine/config/load/tree.h"

namespace allot {
namespace {

std::string default_of(const KeyInfo& key) {
  if (key.fallback.empty()) return "none";
  if (key.fallback.starts_with('(')) return std::string(key.fallback.substr(1, key.fallback.size() - 2));
  return fmt::format("`{}`", key.fallback);
}

std::string keys_in(std::string_view scope) {
  std::string table = "| Key | Default | Meaning |\n|---|---|---|\n";
  for (const KeyInfo& key : kKeys) {
    if (key.scope() == scope)
      table += fmt::format("| `{}` | {} | {} |\n", key.suffix(), default_of(key), key.meaning);
  }
  return table;
}

std::string ignored_keys() {
  std::string table = "| Keys that start with | Why |\n|---|---|\n";
  for (const auto* first = kIgnoredKeys.begin(); first != kIgnoredKeys.end();) {
    const std::string_view reason = first->meaning;
    std::vector<std::string_view> names;
    for (; first != kIgnoredKeys.end() && first->meaning == reason; ++first) names.push_back(first->name);
    table += fmt::format("| `{}` | {} |\n", fmt::join(names, "`, `"), reason);
  }
  return table;
}

std::string limits() {
  const std::vector<std::pair<std::string_view, std::size_t>> rows{
      {"MiB in a file, with all that it includes", kMaxFileBytes >> 20},
      {"Includes in a file, direct or not", kMaxIncludedFiles},
      {"Includes within includes", kMaxIncludeDepth},
      {"Elements within elements", kMaxElementDepth},
      {"Variables substituted in one value", kMaxSubstitutions},
      {"MiB that one value may expand to", kMaxExpandedBytes >> 20},
      {"MiB in all values, expanded", kMaxSettingsBytes >> 20},
      {"Resource types, with memory and cores", kMaxResourceTypes},
      {"Any amount, in its type's unit", kMaxAmount},
      {"Queues, configured and created", kMaxQueues},
      {"Levels of queues, with root", kMaxQueueDepth},
      {"Labels, in one list or with capacities", kMaxLabels},
      {"User weights and listed labels, counted in each queue that inherits them", kMaxInheritedEntries}};
  std::string table = "| What | At most |\n|---|---|\n";
  for (const auto& [what, most] : rows) table += fmt::format("| {} | {} |\n", what, most);
  return table;
}

// A table stands between "<!-- NAME -->" and the next "<!-- end -->".
void put_table(std::string& page, std::string_view name, const std::string& table) {
  const std::string marker = fmt::format("<!-- {} -->\n", name);
  ASSERT_NE(page.find(marker), std::string::npos) << marker;
  const std::size_t start = page.find(marker) + marker.size();
  page.replace(start, page.find("<!-- end -->", start) - start, table);
}

TEST(Manual, ListsEveryKeyAndLimit) {
  const std::string path = ALLOT_SOURCE_DIR "/docs/configuration.md";
  const Result<std::string> page = read_file(path);
  ASSERT_TRUE(page.ok());
  std::string fresh = *page;
  for (const KeyInfo& key : kKeys)
    put_table(fresh, key.scope().empty() ? "general" : key.scope(), keys_in(key.scope()));
  put_table(fresh, "ignored", ignored_keys());
  put_table(fresh, "limits", limits());
  if (std::getenv("ALLOT_UPDATE_DOCS") != nullptr) std::ofstream(path) << fresh;
  EXPECT_TRUE(fresh == *page) << path << " is stale; run this test with ALLOT_UPDATE_DOCS=1";
}

}  // namespace
}  // namespace allot
