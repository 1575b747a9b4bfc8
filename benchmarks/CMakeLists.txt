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

# Only where oneDNN is installed already: it is too large to fetch for one benchmark. So CI's clang-tidy does not see it.
option(INGOT_BENCHMARK_ONEDNN "Add oneDNN's kernels to the target 'benchmarks'" OFF)
if(INGOT_BENCHMARK_ONEDNN)
  find_package(dnnl 3 CONFIG REQUIRED)
  add_executable(onednn_benchmark EXCLUDE_FROM_ALL onednn/onednn.cpp)
  target_compile_features(onednn_benchmark PRIVATE cxx_std_20)
  target_link_libraries(onednn_benchmark PRIVATE DNNL::dnnl benchmark::benchmark_main)
  add_dependencies(benchmarks onednn_benchmark)
endif()
