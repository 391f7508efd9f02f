allot_sources(sources .)
add_library(allot_engine STATIC ${sources})
target_include_directories(allot_engine PUBLIC include ${PROJECT_SOURCE_DIR})
target_link_libraries(allot_engine PUBLIC absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
                      absl::btree absl::strings fmt::fmt PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json)
if(ALLOT_STEP_HOOKS)
  target_compile_definitions(allot_engine PUBLIC ALLOT_STEP_HOOKS)
endif()

# Apart, each of these would parse the same headers again.
set_target_properties(allot_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
file(GLOB books app/*.cc cluster/*.cc leaf/*.cc ledger/*.cc tree/*.cc)
file(GLOB metrics metrics/*.cc)
set_source_files_properties(${books} PROPERTIES UNITY_GROUP books)
set_source_files_properties(${metrics} PROPERTIES UNITY_GROUP metrics)
foreach(folder advice capacity files keys load routing)
  allot_sources(group config/${folder})
  set_source_files_properties(${group} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# Amounts are a few lanes that are also read one by one. Moving them between vector and scalar registers
# costs more than it saves, and g++ would stop inlining them in the midst of the descent.
set_source_files_properties(shard.cc PROPERTIES COMPILE_OPTIONS
  "-fno-tree-vectorize;$<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-single=400;--param=max-inline-insns-auto=100;--param=large-function-growth=400;--param=inline-unit-growth=400>")
