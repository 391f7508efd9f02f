#include "allot/config.h"

#include "engine/config/files/hadoop_xml.h"
#include "engine/config/files/variables.h"
#include "engine/support/errors.h"

namespace allot {

Config::Config(std::initializer_list<std::pair<std::string_view, std::string_view>> keys) {
  for (const auto& [key, value] : keys) set(key, value);
}

Result<Config> Config::from_files(std::span<const std::filesystem::path> files) {
  Config config;
  for (const std::filesystem::path& file : files) ALLOT_TRY(config.add_file(file));
  return config;
}

Status Config::add_file(const std::filesystem::path& file) {
  const Result<std::vector<Property>> properties = read_hadoop_xml(file);
  ALLOT_TRY(properties);
  for (const Property& property : *properties) {
    if (property.value) merge(property.name, *property.value, property.source);
    if (!property.final) continue;
    final_keys_.insert(property.name);
    if (const auto entry = entries_.find(property.name); entry != entries_.end()) entry->second.final = true;
  }
  return {};
}

void Config::merge(const std::string& key, const std::string& value, const std::string& source) {
  const auto known = entries_.find(key);
  if (known == entries_.end()) {
    if (!final_keys_.contains(key)) entries_[key] = {.value = value, .source = source};
    return;
  }
  Entry& entry = known->second;
  if (entry.value == value) return;
  if (entry.final) {
    entry.overruled.push_back(source);
    return;
  }
  if (!entry.source.empty()) entry.overruled.push_back(entry.source);
  entry.value = value;
  entry.source = source;
}

Config& Config::set(std::string_view key, std::string_view value) {
  entries_[std::string(key)] = {.value = std::string(value), .final = final_keys_.contains(key)};
  return *this;
}

Config& Config::erase(std::string_view key) {
  entries_.erase(std::string(key));
  final_keys_.erase(std::string(key));
  return *this;
}

Result<std::optional<std::string>> Config::get(std::string_view key) const {
  const auto entry = entries_.find(key);
  if (entry == entries_.end()) return std::optional<std::string>();
  Result<std::string> value = expand_variables(entry->second.value, entries_);
  if (value) return std::optional(*std::move(value));
  const std::string& source = entry->second.source;
  return invalid("{}{}{}: {}", source, source.empty() ? "" : ": ", key, value.error().message);
}

}  // namespace allot
