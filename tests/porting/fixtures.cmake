ingot_test_import(${target} NAME pedal FROM ${PROJECT_SOURCE_DIR}/examples/effect/effect.safetensors)
set(exports ${PROJECT_SOURCE_DIR}/tests/import/exports)
ingot_test_import(${target} NAME port_original FROM ${exports}/network.safetensors)
ingot_test_import(${target} NAME port_openvino FROM ${exports}/from_onnx.xml)
ingot_test_import(${target} NAME port_narrow_onnx FROM ${exports}/exported.onnx PRECISION 16bit)
target_compile_definitions(${target} PRIVATE INGOT_PROBES)
if(NOT MSVC)
  target_compile_options(${target} PRIVATE -O0) # These tests take far longer to optimise than to run.
endif()
