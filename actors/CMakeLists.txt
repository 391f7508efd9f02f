allot_sources(sources .)
list(FILTER sources EXCLUDE REGEX "tsan_tbb\\.cc$")
add_library(allot STATIC ${sources})
add_library(allot::allot ALIAS allot)
target_include_directories(allot PUBLIC include)
target_include_directories(allot SYSTEM PUBLIC ${CONCURRENTQUEUE_INCLUDE_DIR})
target_link_libraries(allot PUBLIC allot_engine absl::any_invocable absl::function_ref absl::node_hash_set
                      TBB::tbb Threads::Threads)
# As one translation unit the heartbeat path inlines across files, and the build is several times faster.
set_target_properties(allot PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
file(GLOB heartbeat_path hub.cc core.cc node/*.cc runtime/stream.cc worker/*.cc)
file(GLOB other_calls scheduler*.cc admission/*.cc)
set_source_files_properties(${heartbeat_path} PROPERTIES UNITY_GROUP heartbeat_path)
set_source_files_properties(${other_calls} PROPERTIES UNITY_GROUP other_calls)

if(ALLOT_SANITIZE STREQUAL "thread")
  target_sources(allot PRIVATE runtime/tsan_tbb.cc)
  target_link_options(allot PUBLIC
    LINKER:--wrap=_ZN3tbb6detail2r17enqueueERNS0_2d14taskEPNS2_15task_arena_baseE
    LINKER:--wrap=_ZN3tbb6detail2r18allocateERPNS0_2d117small_object_poolEm
    LINKER:--wrap=_ZN3tbb6detail2r110deallocateERNS0_2d117small_object_poolEPvmRKNS2_14execution_dataE)
  # g++ warns that ThreadSanitizer ignores ConcurrentQueue's fences.
  target_compile_options(allot PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()
