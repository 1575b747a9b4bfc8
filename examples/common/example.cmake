# How the examples are built. INGOT_EXAMPLE_SUPPORT names this folder, in a checkout and in an installed ingot.

set(CHECKPOINT "" CACHE STRING "A checkpoint to build the example against: a file, a folder or hf:owner/name")
set(IMPORT_OPTIONS "" CACHE STRING "Flags of `ingot import` for CHECKPOINT, such as '--precision f32'")

# ingot_add_example(<program> <source>...)
# With CHECKPOINT, the sources get "checkpoint.hpp", and CHECKPOINT_FILE as the path of its weights.
function(ingot_add_example program)
  ingot_require(cli11 fmt nlohmann_json)
  add_executable(${program} ${ARGN})
  target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_link_libraries(${program} PRIVATE ingot::ingot CLI11::CLI11 fmt::fmt-header-only
                                           nlohmann_json::nlohmann_json)
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()

  if(NOT MSVC)
    target_compile_options(${program} PRIVATE $<$<CONFIG:>:-O2>) # No build type would mean no optimisation.
  endif()
  if(LINUX)
    target_link_options(${program} PRIVATE LINKER:--allow-shlib-undefined) # See cmake/own_build.cmake.
  endif()
  if(CHECKPOINT)
    if(NOT CHECKPOINT MATCHES "^hf:" AND DEFINED ENV{PWD})
      # A relative path is the shell's, and must mean the same when a build reruns CMake from another folder.
      cmake_path(ABSOLUTE_PATH CHECKPOINT BASE_DIRECTORY $ENV{PWD} NORMALIZE)
      set_property(CACHE CHECKPOINT PROPERTY VALUE ${CHECKPOINT})
    endif()
    separate_arguments(options NATIVE_COMMAND "${IMPORT_OPTIONS}")
    if(options)
      list(PREPEND options OPTIONS)
    endif()
    ingot_import(${program} NAME checkpoint FROM ${CHECKPOINT} ${options})
    target_compile_definitions(${program} PRIVATE CHECKPOINT_FILE="${CMAKE_CURRENT_BINARY_DIR}/checkpoint.ingot")
  endif()
endfunction()
