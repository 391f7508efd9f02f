# Two processes, whose addresses and hash salts differ, must print the same digest of all events.
foreach(run first second)
  execute_process(COMMAND ${STRESS} --simulate --seed 1000 --seeds 20 OUTPUT_VARIABLE ${run}
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(NOT first MATCHES "digest: " OR NOT first STREQUAL second)
  message(FATAL_ERROR "The same seeds ran differently:\n${first}${second}")
endif()
