set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A fused multiply-add rounds differently from YARN's arithmetic, and rounding decides ties.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
# g++ 12 warns of overlap in any "literal" + std::string (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
if(ALLOT_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(ALLOT_SANITIZE)
  add_compile_options(-fsanitize=${ALLOT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ALLOT_SANITIZE})
endif()

# The .cc files of the named folders, and of the folders below them.
function(allot_sources result)
  list(TRANSFORM ARGN APPEND "/*.cc")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${found} PARENT_SCOPE)
endfunction()
