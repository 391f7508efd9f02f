if(NOT TARGET allot::allot)
  return()
endif()

find_package(CLI11 REQUIRED)

allot_sources(sources allot)
add_executable(allot_command ${sources})
set_target_properties(allot_command PROPERTIES OUTPUT_NAME allot)
target_compile_definitions(allot_command PRIVATE ALLOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(allot_command PRIVATE allot_bench CLI11::CLI11)
