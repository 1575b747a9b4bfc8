add_executable(ingot main.cpp commands.cpp)
target_link_libraries(ingot PRIVATE ingot::import CLI11::CLI11)
if(NOT MSVC)
  # Nearly all of the program is parsing, which is not worth the optimiser's time.
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
  set_source_files_properties(commands.cpp PROPERTIES COMPILE_OPTIONS "-O1;-ftree-vectorize") # For the loops over weights.
endif()
