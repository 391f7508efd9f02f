# Each folder is judged by YARN's saved transcripts, or by the outcomes stated beside each scenario.
file(GLOB folders LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS * random/*)
list(REMOVE_ITEM folders CMakeLists.txt random)

foreach(folder IN LISTS folders)
  foreach(workers 1 3)
    set(name scenarios.${folder}.workers-${workers})
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/oracle/oracle check
                                  $<TARGET_FILE:allot_command> ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(${name} PROPERTIES LABELS scenarios ENVIRONMENT ALLOT_REPLAY_WORKERS=${workers})
  endforeach()
endforeach()
