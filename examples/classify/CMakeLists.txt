cmake_minimum_required(VERSION 3.25)
project(ingot_classify LANGUAGES CXX)

# A copy of this folder needs -DINGOT_CHECKOUT=<ingot's source>, or an installed ingot.
set(INGOT_CHECKOUT ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE PATH "ingot's source")
include(${INGOT_CHECKOUT}/examples/common/checkout.cmake OPTIONAL)
if(NOT TARGET ingot::ingot)
  find_package(ingot REQUIRED)
endif()
include(${INGOT_EXAMPLE_SUPPORT}/example.cmake)

ingot_require(jpeg png exif)
ingot_add_example(ingot-classify main.cpp read_image.cpp)
target_link_libraries(ingot-classify PRIVATE ingot::jpeg ingot::png ingot::exif)

# A picture to try it on.
add_executable(draw_ball EXCLUDE_FROM_ALL draw_ball.cpp)
target_compile_features(draw_ball PRIVATE cxx_std_20)
target_link_libraries(draw_ball PRIVATE ingot::png)
