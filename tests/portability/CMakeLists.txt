# Only finds the library's dependencies, for the script `run`, which calls each compiler itself.
cmake_minimum_required(VERSION 3.25)
project(ingot_portability LANGUAGES CXX)
add_subdirectory(../.. ingot)
file(GENERATE OUTPUT includes.txt CONTENT "$<JOIN:$<TARGET_PROPERTY:ingot::ingot,INTERFACE_INCLUDE_DIRECTORIES>,\n>\n")
