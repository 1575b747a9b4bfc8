# Somebody's project that uses ingot; see consumer_test.cmake.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(CHECKOUT)
  add_subdirectory(${CHECKOUT} ingot)
  foreach(private ingot ingot::import test_support)
    if(TARGET ${private})
      message(FATAL_ERROR "A consumer got the target ${private}")
    endif()
  endforeach()
else()
  find_package(ingot REQUIRED)
endif()

set(PRECISION f32 CACHE STRING "")
set(checkpoint ${CMAKE_CURRENT_BINARY_DIR}/gain.safetensors)
add_executable(make_checkpoint make_checkpoint.cpp)
add_custom_command(OUTPUT ${checkpoint} COMMAND make_checkpoint ${checkpoint} ${GAIN} VERBATIM)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE ingot::ingot)
ingot_import(app NAME gain FROM ${checkpoint} PRECISION ${PRECISION} EMBED)
