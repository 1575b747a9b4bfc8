add_dependencies(${target} ingot)
ingot_test_import(${target} NAME awkward FROM ${CMAKE_CURRENT_LIST_DIR}/files/awkward.safetensors)
ingot_test_import(${target} NAME manifest_alone FROM ${INGOT_SHARED_DIR}/seeds/mobilenetv2.manifest.json)
if(NOT MSVC)
  target_compile_options(${target} PRIVATE -O0) # These tests take far longer to optimise than to run.
endif()
