#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/support/errors.h"

namespace allot::bench {

// Reads the fields of one JSON object into typed values, and remembers the first that was wrong.
class Fields {
 public:
  using Json = nlohmann::json;

  explicit Fields(const Json& object) : object_(object) {}

  template <class T>
  T get(const char* name) {
    if (!object_.contains(name) && status_.ok()) status_ = invalid("\"{}\" is missing", name);
    return get(name, T{});
  }

  template <class T>
  T get(const char* name, T fallback) {
    return find<T>(name).value_or(std::move(fallback));
  }

  template <class T>
  std::optional<T> find(const char* name) {
    known_.emplace_back(name);
    const auto field = object_.find(name);
    if (field == object_.end()) return std::nullopt;
    T value{};
    const Status converted = convert(*field, value);
    if (!converted && status_.ok()) status_ = invalid("\"{}\" {}", name, converted.error().message);
    return value;
  }

  const Status& status() const { return status_; }

  [[nodiscard]] std::vector<std::string> unread() const {
    std::vector<std::string> names;
    for (const auto& field : object_.items()) {
      if (std::ranges::find(known_, field.key()) == known_.end()) names.push_back(field.key());
    }
    return names;
  }

 private:
  static Error expected(std::string_view what, const Json& found) {
    return invalid("must be {}, not {}", what,
                   found.is_structured() ? std::string("an ") + found.type_name() : found.dump());
  }

  static Status convert(const Json& json, bool& value) {
    if (!json.is_boolean()) return expected("true or false", json);
    value = json.get<bool>();
    return {};
  }

  static Status convert(const Json& json, std::string& value) {
    if (!json.is_string()) return expected("a string", json);
    value = json.get<std::string>();
    return {};
  }

  template <std::signed_integral T>
  static Status convert(const Json& json, T& value) {
    const bool fits = json.is_number_unsigned()
                          ? std::in_range<T>(json.get<std::uint64_t>())
                          : json.is_number_integer() && std::in_range<T>(json.get<std::int64_t>());
    if (!fits) return expected(fmt::format("a whole number that fits {} bits", 8 * sizeof(T)), json);
    value = json.get<T>();
    return {};
  }

  static Status convert(const Json& json, std::chrono::milliseconds& value) {
    std::int64_t count = 0;
    ALLOT_TRY(convert(json, count));
    value = std::chrono::milliseconds(count);
    return {};
  }

  // A configuration value: any scalar as its text, or null.
  static Status convert(const Json& json, std::optional<std::string>& value) {
    if (json.is_structured()) return expected("a string, a number, true, false or null", json);
    if (!json.is_null()) value = json.is_string() ? json.get<std::string>() : json.dump();
    return {};
  }

  static Status convert(const Json& json, std::vector<std::string>& values) {
    if (!json.is_array()) return expected("an array of strings", json);
    for (const Json& item : json) {
      if (!convert(item, values.emplace_back())) return expected("made of strings", item);
    }
    return {};
  }

  template <class T>
  static Status convert(const Json& json, std::map<std::string, T>& values) {
    if (!json.is_object()) return expected("an object", json);
    for (const auto& item : json.items()) {
      const Status converted = convert(item.value(), values[item.key()]);
      if (!converted) return invalid("has \"{}\", which {}", item.key(), converted.error().message);
    }
    return {};
  }

  const Json& object_;
  std::vector<std::string_view> known_;
  Status status_;
};

}  // namespace allot::bench
