# Each folder's *_benchmark.cpp files make one program. They are built on request: `--target benchmarks`.
ingot_require(benchmark)

add_library(benchmark_support INTERFACE)
target_include_directories(benchmark_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(benchmark_support INTERFACE ingot::ingot benchmark::benchmark_main)

ingot_add_folder_programs(benchmark benchmark_support programs)
add_custom_target(benchmarks)
foreach(program IN LISTS programs)
  set_target_properties(${program} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(benchmarks ${program})
endforeach()
