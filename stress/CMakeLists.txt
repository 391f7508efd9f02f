allot_sources(sources host model plan run)
add_library(allot_stress STATIC ${sources})
target_link_libraries(allot_stress PUBLIC allot::allot fmt::fmt)
# As one translation unit it builds several times faster.
set_target_properties(allot_stress PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(allot-stress main.cc)
target_link_libraries(allot-stress PRIVATE allot_stress)

if(ALLOT_SANITIZE MATCHES "fuzzer-no-link")
  foreach(reader configuration scenario trace)
    add_executable(fuzz-${reader} fuzz/entry.cc fuzz/${reader}.cc)
    target_link_libraries(fuzz-${reader} PRIVATE allot_bench)
    target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
