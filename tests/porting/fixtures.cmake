ingot_test_import(${target} NAME pedal FROM ${PROJECT_SOURCE_DIR}/examples/effect/effect.safetensors)
target_compile_definitions(${target} PRIVATE INGOT_PROBES)
if(NOT MSVC)
  target_compile_options(${target} PRIVATE -O0) # These tests take far longer to optimise than to run.
endif()
