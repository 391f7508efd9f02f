find_package(CLI11 REQUIRED)

allot_sources(sources allot)
add_executable(allot_command ${sources})
set_target_properties(allot_command PROPERTIES OUTPUT_NAME allot UNITY_BUILD ON)
set_source_files_properties(allot/main.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(allot_command PRIVATE ALLOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(allot_command PRIVATE allot_bench CLI11::CLI11)
