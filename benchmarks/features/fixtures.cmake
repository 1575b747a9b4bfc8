ingot_require(sndfile)
target_link_libraries(${target} PRIVATE ingot::sndfile)
target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples/common)
# The tests import it.
target_compile_definitions(${target} PRIVATE PARAKEET_FILE="${PROJECT_BINARY_DIR}/fixtures/transcribe_parakeet.ingot")
