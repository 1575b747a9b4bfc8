# `cmake --workflow --preset demo-text`: GPT-2 continues a sentence.
set(folder ${CMAKE_BINARY_DIR}/demo)
add_custom_target(demo_generate
                  COMMAND ingot-generate -m gpt2.ingot "The old lighthouse keeper had one rule:"
                          --temperature 0.8 --top-k 40
                  WORKING_DIRECTORY ${folder} USES_TERMINAL VERBATIM)
ingot_import(demo_generate NAME gpt2 FROM hf:openai-community/gpt2 DESTINATION ${folder})
add_dependencies(demo demo_generate)
