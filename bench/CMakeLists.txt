# Debian's package of libcsv has no CMake configuration.
find_library(CSV_LIBRARY csv REQUIRED)

allot_sources(sources churn io scenario simulation)
add_library(allot_bench STATIC ${sources})
target_include_directories(allot_bench PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(allot_bench PUBLIC allot::allot absl::strings fmt::fmt nlohmann_json::nlohmann_json
                      Threads::Threads PRIVATE ${CSV_LIBRARY})
# One translation unit for each folder builds several times faster.
set_target_properties(allot_bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder churn io scenario simulation)
  allot_sources(group ${folder})
  list(FILTER group EXCLUDE REGEX "locked_engine") # It alone sees the scheduler's insides.
  set_source_files_properties(${group} PROPERTIES UNITY_GROUP ${folder})
endforeach()

find_package(benchmark REQUIRED)
allot_sources(suites suites)
add_executable(allot-benchmarks ${suites})
target_link_libraries(allot-benchmarks PRIVATE allot_bench benchmark::benchmark_main)
set_target_properties(allot-benchmarks PROPERTIES UNITY_BUILD ON)
