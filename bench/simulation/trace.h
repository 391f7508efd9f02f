#pragma once

// What a simulation runs, and on what.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "allot/resources.h"

namespace allot::bench {

using Millis = std::chrono::milliseconds;

// The resources that traces know: kMemory, kCores and kGpus.
inline constexpr std::size_t kGpus = 2;
inline constexpr std::size_t kTraceResources = 3;
using Size = Amount<kTraceResources>;

inline constexpr const char* kGpuType = "yarn.io/gpu";

inline bool fits_in(const Size& part, const Size& whole) {
  return part[kMemory] <= whole[kMemory] && part[kCores] <= whole[kCores] && part[kGpus] <= whole[kGpus];
}

inline ResourceTypes trace_resource_types() {
  return ResourceTypes(std::vector<ResourceType>{{kGpuType, ""}});
}

inline std::string describe(const Size& size) {
  return trace_resource_types().describe(size.as<kMaxResourceTypes>());
}

// Equal tasks, all ready when the job arrives.
struct Job {
  std::string name;
  std::string queue;  // Empty: the simulator chooses.
  std::string user;   // Likewise.
  Millis arrival{};
  std::int64_t tasks = 1;
  Size size;
  Millis duration{};
  std::vector<std::string> gpu_models;  // Empty: any node will do.
};

struct Machine {
  std::string name;
  Size size;
  std::string gpu_model;
};

}  // namespace allot::bench
