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
set_target_properties(engine-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
allot_sources(rules engine)
list(FILTER rules EXCLUDE REGEX "tests/engine/config/")
set_source_files_properties(${rules} PROPERTIES UNITY_GROUP rules)
allot_test(bench allot_bench)
allot_test(actors allot::allot)
set_target_properties(bench-tests PROPERTIES UNITY_BUILD ON)
set_target_properties(actors-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
add_subdirectory(scenarios)
add_subdirectory(tools)

allot_test(stress allot_stress)
set_target_properties(stress-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# For the counters in warm_path_test.cc.
foreach(symbol malloc _Znwm _Znam _ZnwmSt11align_val_t pthread_mutex_lock pthread_once)
  target_link_options(stress-tests PRIVATE LINKER:--wrap=${symbol})
endforeach()
add_dependencies(stress-tests allot-stress)
add_subdirectory(stress)
