#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "allot/resources.h"

namespace allot::bench {

using Json = nlohmann::ordered_json;

// Names come from users' files, which need not be valid UTF-8.
inline std::string to_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Leaves out what is zero.
inline Json to_json(const Resources& amount, const ResourceTypes& types) {
  Json json = Json::object();
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (amount[type] != 0) json[types[type].name] = amount[type];
  }
  return json;
}

}  // namespace allot::bench
