add_test(NAME tools.command COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/command_test.py)
set_tests_properties(tools.command PROPERTIES LABELS tools ENVIRONMENT ALLOT=$<TARGET_FILE:allot_command>)
