add_executable(allot-embed embed.cc)
target_link_libraries(allot-embed PRIVATE allot::allot)

add_test(NAME examples.embed COMMAND allot-embed)
set_tests_properties(examples.embed PROPERTIES LABELS examples PASS_REGULAR_EXPRESSION "^2048 MB\n$")

add_test(NAME examples.readme COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_readme.cmake)
