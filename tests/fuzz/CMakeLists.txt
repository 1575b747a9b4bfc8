# A project of its own, since all of it is compiled by clang with sanitizers. `run` builds it.
cmake_minimum_required(VERSION 3.25)
project(ingot_fuzz LANGUAGES CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(INGOT_BUILD_IMPORTER ON)
set(INGOT_USE_CONDA ON)
add_subdirectory(../.. ingot EXCLUDE_FROM_ALL)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
ingot_require(jpeg png exif)
add_executable(files_fuzzer files_fuzzer.cpp ../../examples/classify/read_image.cpp)
target_compile_definitions(files_fuzzer PRIVATE _GLIBCXX_ASSERTIONS SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/../import")
target_compile_options(files_fuzzer PRIVATE -O1 -gline-tables-only -Wall -Wextra ${sanitizers})
target_link_options(files_fuzzer PRIVATE LINKER:--allow-shlib-undefined ${sanitizers})
target_link_libraries(files_fuzzer PRIVATE ingot::import ingot::jpeg ingot::png ingot::exif)
