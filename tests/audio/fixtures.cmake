ingot_require(sndfile soxr)
target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples/common)
target_link_libraries(${target} PRIVATE ingot::sndfile ingot::soxr)
