# Short runs of the allot-stress command.
add_test(NAME stress.simulate COMMAND allot-stress --simulate --seeds 5000 --seconds 10)
foreach(threads 2 8 32)
  add_test(NAME stress.threads.${threads} COMMAND allot-stress --threads ${threads} --seed ${threads}00 --seconds 3)
endforeach()
add_test(NAME stress.replays COMMAND ${CMAKE_COMMAND} -DSTRESS=$<TARGET_FILE:allot-stress>
                                     -P ${CMAKE_CURRENT_SOURCE_DIR}/replays.cmake)
add_test(NAME stress.refuses_no_mode COMMAND allot-stress --seeds 1)
set_tests_properties(stress.refuses_no_mode PROPERTIES WILL_FAIL ON)
# A sanitizer cannot start under a cap on address space.
if(NOT ALLOT_SANITIZE)
  add_test(NAME stress.limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits.sh $<TARGET_FILE:allot_command>)
endif()
get_directory_property(runs TESTS)
set_tests_properties(${runs} PROPERTIES LABELS stress)
