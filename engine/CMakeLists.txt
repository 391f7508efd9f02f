allot_sources(sources .)
add_library(allot_engine STATIC ${sources})
target_include_directories(allot_engine PUBLIC include ${PROJECT_SOURCE_DIR})
target_link_libraries(allot_engine PUBLIC absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
                      absl::btree absl::strings fmt::fmt PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json)
