# Settings for ingot's own programs and tests. A project that uses ingot never sees them.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_BINARY_DIR}/bin>) # The expression stops a subfolder per configuration.

if(NOT MSVC)
  # What a user gets from `c++ -O2` is what is tested and timed.
  set(CMAKE_CXX_FLAGS_RELEASE -O2)
  add_compile_options(-Wall -Wextra -Wpedantic)
endif()
if(LINUX)
  # conda-forge's libraries bring a newer libstdc++ than the compiler's, which the linker does not see but the loader does.
  add_link_options(LINKER:--allow-shlib-undefined)
endif()

find_program(INGOT_CCACHE ccache)
if(INGOT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Paths relative to the checkout let all checkouts share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${CMAKE_SOURCE_DIR} ${INGOT_CCACHE})
endif()

# Makes a program of each folder below the current one that has files like *_<kind>.cpp: models/opt gives
# models_opt_<kind>. Its files are one translation unit, since every unit pays for parsing Highway once per target.
# A fixtures.cmake in the folder is then read, with `target` naming the program.
function(ingot_add_folder_programs kind library targets_variable)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_${kind}.cpp)
  set(targets "")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}_${kind}" target)
    if(NOT TARGET ${target})
      add_executable(${target})
      set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
      target_link_libraries(${target} PRIVATE ${library})
      file(GLOB fixtures CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/fixtures.cmake)
      if(fixtures)
        include(${fixtures})
      endif()
      list(APPEND targets ${target})
    endif()
    target_sources(${target} PRIVATE ${source})
  endforeach()
  set(${targets_variable} ${targets} PARENT_SCOPE)
endfunction()
