add_dependencies(${target} ingot-generate)
ingot_test_import(${target} NAME generate_tiny FROM ${INGOT_SHARED_DIR}/data/opt-tiny)
ingot_test_import(${target} NAME generate_gpt2 FROM hf:openai-community/gpt2)
ingot_test_import(${target} NAME generate_gpt2_f32 FROM hf:openai-community/gpt2 PRECISION f32)
if(NOT MSVC)
  target_compile_options(${target} PRIVATE -O1) # Most of this is the JSON library.
endif()
