# Each folder's *_test.cpp files make one Catch2 program; see ingot_add_folder_programs().
ingot_require(catch2)
include(${Catch2_DIR}/Catch.cmake)
include(cmake/fixtures.cmake)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support INTERFACE ingot::import Catch2::Catch2WithMain)

ingot_add_folder_programs(test test_support programs)
foreach(program IN LISTS programs)
  string(REGEX REPLACE "_test$" ": " prefix ${program})
  catch_discover_tests(${program} TEST_PREFIX "${prefix}" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                       PROPERTIES SKIP_RETURN_CODE 4 ENVIRONMENT INGOT_BUILD_DIR=${CMAKE_BINARY_DIR})
endforeach()

# tests/portability/run builds these itself. They are named here for clang-tidy.
add_library(portability OBJECT EXCLUDE_FROM_ALL portability/check.cpp portability/highway_static.cpp portability/main.cpp
                                                portability/plug_in_host.cpp portability/tiny_plug_in.cpp)
target_link_libraries(portability PRIVATE ingot::ingot)
target_include_directories(portability PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# Each tests/cmake/*_test.cmake is a script that fails with a message.
file(GLOB scripts CONFIGURE_DEPENDS cmake/*_test.cmake)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "_test$" "" name ${name})
  add_test(NAME "cmake: ${name}"
           COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${CMAKE_BINARY_DIR}
                   -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name} -P ${script})
endforeach()

# Checks that <source> gives exactly one error, and that the compiler prints the text of each `// expect: ` line in it.
function(ingot_add_compile_error_test source)
  cmake_path(GET source STEM name)
  set(folders $<TARGET_PROPERTY:test_support,INTERFACE_INCLUDE_DIRECTORIES>)
  add_test(NAME "compile_errors: ${name}"
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${source} "-DINCLUDES=${folders}"
                   -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cmake/expect_compile_error.cmake)
endfunction()

if(NOT MSVC)
  file(GLOB mistakes CONFIGURE_DEPENDS compile_errors/*.cpp)
  foreach(mistake IN LISTS mistakes)
    ingot_add_compile_error_test(${mistake})
  endforeach()
endif()
