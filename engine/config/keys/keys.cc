#include "engine/config/keys/keys.h"

#include <algorithm>
#include <cassert>
#include <type_traits>
#include <utility>

#include "engine/config/keys/text.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

template <class T>
std::optional<T> parse(std::string_view text) {
  if constexpr (std::is_same_v<T, std::string>) {
    return std::string(text);
  } else if constexpr (std::is_same_v<T, bool>) {
    return parse_flag(text);
  } else if constexpr (std::is_same_v<T, float>) {
    return parse_float(text);
  } else {
    const std::optional<std::int64_t> value = parse_integer(text);
    return value && std::in_range<T>(*value) ? std::optional(static_cast<T>(*value)) : std::nullopt;
  }
}

std::string filled_in(std::string_view pattern, std::string_view name) {
  return std::string(pattern).replace(pattern.find('*'), 1, name);
}

void sort_and_unique(std::vector<std::string>& names) {
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
}

}  // namespace

Keys::Layer Keys::Layer::narrowed(std::string_view prefix) const {
  const auto head = [&](const Setting& setting) { return rest(setting).substr(0, prefix.size()); };
  return {std::ranges::equal_range(settings, prefix, {}, head), prefix_size + prefix.size()};
}

Keys::Keys(const Settings& settings, Findings& findings)
    : layers_{{settings.all(), 0}}, findings_(&findings) {}

Keys Keys::within(std::string_view name) const {
  Keys result = *this;
  result.prefix_.append(name).append(".");
  for (Layer& layer : result.layers_)
    layer = layer.narrowed(std::string_view(result.prefix_).substr(prefix_.size()));
  return result;
}

Keys Keys::backed_by(const Keys& fallback) const {
  Keys result = *this;
  result.layers_.insert(result.layers_.end(), fallback.layers_.begin(), fallback.layers_.end());
  return result;
}

const Setting* Keys::lookup(Key key, std::string_view name) const {
  const std::string filled = name.empty() ? "" : filled_in(key->suffix(), name);
  const std::string_view suffix = name.empty() ? key->suffix() : filled;
  for (const Layer& layer : layers_) {
    const auto rest = [&](const Setting& setting) { return layer.rest(setting); };
    const auto found = std::ranges::lower_bound(layer.settings, suffix, {}, rest);
    if (found != layer.settings.end() && rest(*found) == suffix) return &*found;
  }
  return nullptr;
}

template <class T>
std::optional<T> Keys::find(Key key, std::string_view name) const {
  const Setting* setting = lookup(key, name);
  if (setting == nullptr) return std::nullopt;
  findings_->read.insert(setting);
  if (setting->broken) {
    findings_->refuse(*setting->broken);
    return std::nullopt;
  }
  std::optional<T> value = parse<T>(setting->value);
  if (value) return value;
  // Hadoop refuses a bad number, but takes the default for a bad flag.
  if constexpr (std::is_same_v<T, bool>)
    warn(key, "neither true nor false, so the default applies");
  else if constexpr (std::is_same_v<T, float>)
    refuse(key, "not a number", name);
  else
    refuse(key, fmt::format("not a whole number of at most {} bits", sizeof(T) * 8), name);
  return std::nullopt;
}

template <class T>
T Keys::get(Key key) const {
  std::optional<T> value = find<T>(key);
  if (!value) value = parse<T>(key->fallback);
  assert(value && !key->fallback.starts_with('('));
  return std::move(value).value_or(T{});
}

std::vector<std::string> Keys::list(Key key) const { return split_list(get<std::string>(key)); }

std::vector<std::string> Keys::names_in(Key key) const {
  const std::vector<std::string_view> around = split(key->suffix(), '*');
  std::vector<std::string> names;
  for (const Layer& whole : layers_) {
    const Layer layer = whole.narrowed(around.front());
    for (const Setting& setting : layer.settings) {
      const std::string_view rest = layer.rest(setting);
      if (rest.size() <= around.back().size() || !rest.ends_with(around.back())) continue;
      names.emplace_back(rest.substr(0, rest.size() - around.back().size()));
    }
  }
  sort_and_unique(names);
  return names;
}

std::vector<std::string> Keys::first_parts() const {
  std::vector<std::string> parts;
  for (const Layer& layer : layers_) {
    for (const Setting& setting : layer.settings) {
      const std::string_view rest = layer.rest(setting);
      parts.emplace_back(rest.substr(0, rest.find('.')));
    }
  }
  sort_and_unique(parts);
  return parts;
}

std::string Keys::describe(Key key, std::string_view why, std::string_view name) const {
  constexpr std::size_t kLongestQuote = 100;
  const Setting* setting = lookup(key, name);
  if (setting == nullptr) return fmt::format("{}{} (not set): {}", prefix_, key->suffix(), why);
  return fmt::format("{} = '{}{}': {}", setting->where(), setting->value.substr(0, kLongestQuote),
                     setting->value.size() > kLongestQuote ? "..." : "", why);
}

void Keys::refuse(Key key, std::string_view why, std::string_view name) const {
  if (findings_->error) return;
  findings_->refuse({ErrorCode::invalid, describe(key, why, name)});
}

void Keys::warn(Key key, std::string_view why) const {
  findings_->warnings.push_back(describe(key, why, {}));
}

template std::optional<bool> Keys::find(Key, std::string_view) const;
template std::optional<int> Keys::find(Key, std::string_view) const;
template std::optional<std::int64_t> Keys::find(Key, std::string_view) const;
template std::optional<float> Keys::find(Key, std::string_view) const;
template std::optional<std::string> Keys::find(Key, std::string_view) const;
template bool Keys::get(Key) const;
template int Keys::get(Key) const;
template std::int64_t Keys::get(Key) const;
template float Keys::get(Key) const;
template std::string Keys::get(Key) const;

}  // namespace allot
