find_package(GTest REQUIRED)
include(GoogleTest)

# One program for the tests in `folder`, linked with the libraries that follow.
function(allot_test folder)
  allot_sources(sources ${folder})
  add_executable(${folder}-tests ${sources})
  target_link_libraries(${folder}-tests PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
  target_compile_definitions(${folder}-tests PRIVATE ALLOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${folder}-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder})
endfunction()

allot_test(engine allot_engine)
allot_test(bench allot_bench)
set_target_properties(bench-tests PROPERTIES UNITY_BUILD ON)

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
add_subdirectory(scenarios)
add_subdirectory(tools)
