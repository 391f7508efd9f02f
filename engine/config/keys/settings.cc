#include "engine/config/keys/settings.h"

#include "engine/config/files/variables.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

Setting expanded(const Config& config, const std::string& key, const Config::Entry& entry) {
  Setting setting{.key = key, .value = entry.value, .source = entry.source};
  if (entry.value.find("${") == std::string::npos) return setting;
  const Result<std::optional<std::string>> value = config.get(key);
  if (value)
    setting.value = value->value_or("");
  else
    setting.broken = value.error();
  return setting;
}

}  // namespace

Result<std::shared_ptr<const Settings>> Settings::expand(const Config& config) {
  auto result = std::make_shared<Settings>();
  result->settings_.reserve(config.entries().size());
  std::size_t bytes = 0;
  for (const auto& [key, entry] : config.entries()) {
    const Setting& setting = result->settings_.emplace_back(expanded(config, key, entry));
    // A failed expansion may have grown to the limit for one value first.
    bytes += setting.broken ? kMaxExpandedBytes : setting.value.size();
    if (bytes > kMaxSettingsBytes) {
      return invalid("{}: the values expand to more than {} MiB in all", setting.where(),
                     kMaxSettingsBytes >> 20);
    }
  }
  return std::shared_ptr<const Settings>(std::move(result));
}

}  // namespace allot
