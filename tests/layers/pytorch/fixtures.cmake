ingot_test_import(${target} NAME pytorch_cases FROM ${CMAKE_CURRENT_LIST_DIR}/cases.safetensors)
