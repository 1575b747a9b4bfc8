cmake_minimum_required(VERSION 3.25)
project(ingot_transcribe LANGUAGES CXX)

# A copy of this folder needs -DINGOT_CHECKOUT=<ingot's source>, or an installed ingot.
set(INGOT_CHECKOUT ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE PATH "ingot's source")
include(${INGOT_CHECKOUT}/examples/common/checkout.cmake OPTIONAL)
if(NOT TARGET ingot::ingot)
  find_package(ingot REQUIRED)
endif()
include(${INGOT_EXAMPLE_SUPPORT}/example.cmake)

ingot_require(portaudio sndfile utf8proc)
ingot_add_example(ingot-transcribe main.cpp)
target_link_libraries(ingot-transcribe PRIVATE ingot::portaudio ingot::sndfile ingot::utf8proc)
