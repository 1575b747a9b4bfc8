cmake_minimum_required(VERSION 3.25)
project(ingot_resnet18 LANGUAGES CXX)

# Its table comes from the checkpoint, so ingot's own build has it only where it may download.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT INGOT_TEST_DOWNLOADS)
  return()
endif()

# A copy of this folder needs -DINGOT_CHECKOUT=<ingot's source>.
set(INGOT_CHECKOUT ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE PATH "ingot's source")
include(${INGOT_CHECKOUT}/examples/common/checkout.cmake)
include(${INGOT_EXAMPLE_SUPPORT}/example.cmake)

ingot_require(jpeg png exif)
ingot_add_example(ingot-resnet18 main.cpp ${INGOT_CHECKOUT}/examples/classify/read_image.cpp)
target_include_directories(ingot-resnet18 PRIVATE ${INGOT_CHECKOUT}/examples/classify)
target_link_libraries(ingot-resnet18 PRIVATE ingot::jpeg ingot::png ingot::exif)

if(NOT CHECKPOINT OR NOT PROJECT_IS_TOP_LEVEL)
  ingot_import(ingot-resnet18 NAME checkpoint FROM hf:timm/resnet18.a1_in1k LABELS hf:microsoft/resnet-50/config.json)
  target_compile_definitions(ingot-resnet18 PRIVATE CHECKPOINT_FILE="${CMAKE_CURRENT_BINARY_DIR}/checkpoint.ingot")
endif()
