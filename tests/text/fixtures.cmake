ingot_test_download(gpt2_tokenizer hf:openai-community/gpt2 FILES tokenizer.json vocab.json merges.txt)
if(NOT MSVC)
  target_compile_options(${target} PRIVATE -O1) # Most of this is the JSON library.
endif()
