# The README quotes embed.cc, which is what gets compiled.
file(READ ${CMAKE_CURRENT_LIST_DIR}/embed.cc example)
file(READ ${CMAKE_CURRENT_LIST_DIR}/../README.md readme)
string(FIND "${readme}" "${example}" found)
if(found EQUAL -1)
  message(FATAL_ERROR "README.md does not quote examples/embed.cc as it is")
endif()
