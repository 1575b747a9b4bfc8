ingot_require(portaudio sndfile soxr nlohmann_json fmt)
target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples/transcribe)
target_link_libraries(${target} PRIVATE ingot::portaudio ingot::sndfile ingot::soxr)

add_dependencies(${target} ingot-transcribe)
ingot_test_import(${target} NAME transcribe_stand_in FROM ${INGOT_SHARED_DIR}/data/nemotron-standin)
if(EXISTS ${INGOT_SHARED_DIR}/data/speech)
  ingot_test_import(${target} NAME transcribe_parakeet FROM hf:nvidia/parakeet-tdt-0.6b-v3)
endif()
if(NOT MSVC)
  target_compile_options(${target} PRIVATE -O0) # The program under test does the work.
endif()
