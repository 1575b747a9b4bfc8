cmake_minimum_required(VERSION 3.25)
project(ingot_effect LANGUAGES CXX)

# A copy of this folder needs -DINGOT_CHECKOUT=<ingot's source>, or an installed ingot.
set(INGOT_CHECKOUT ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE PATH "ingot's source")
include(${INGOT_CHECKOUT}/examples/common/checkout.cmake OPTIONAL)
if(NOT TARGET ingot::ingot)
  find_package(ingot REQUIRED)
endif()

ingot_require(portaudio)
add_executable(ingot-effect main.cpp)
target_link_libraries(ingot-effect PRIVATE ingot::ingot ingot::portaudio)
ingot_import(ingot-effect NAME overdrive FROM ${CMAKE_CURRENT_SOURCE_DIR}/effect.safetensors EMBED)
ingot_import(ingot-effect NAME adjustable FROM ${CMAKE_CURRENT_SOURCE_DIR}/knob.safetensors EMBED)
if(NOT MSVC)
  target_compile_options(ingot-effect PRIVATE $<$<CONFIG:>:-O2>) # No build type would mean no optimisation.
endif()
