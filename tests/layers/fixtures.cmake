ingot_test_import(${target} NAME denoiser FROM ${PROJECT_SOURCE_DIR}/tests/layers/denoiser.safetensors)
ingot_test_import(${target} NAME gru_cases FROM ${PROJECT_SOURCE_DIR}/tests/layers/gru.safetensors)
