# Builds the check with a system's own compiler. The script `run` calls each compiler itself, and only takes the
# dependencies from here.
cmake_minimum_required(VERSION 3.25)
project(ingot_portability LANGUAGES CXX)
add_subdirectory(../.. ingot)
file(GENERATE OUTPUT includes.txt CONTENT "$<JOIN:$<TARGET_PROPERTY:ingot::ingot,INTERFACE_INCLUDE_DIRECTORIES>,\n>\n")

add_executable(check main.cpp check.cpp)
target_link_libraries(check PRIVATE ingot::ingot)
target_include_directories(check PRIVATE ..)
set_target_properties(check PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_BINARY_DIR}/bin>)
