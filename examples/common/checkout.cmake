# Adds the checkout around this file to an example that is built on its own, with dependencies as in ingot's presets.
cmake_path(SET checkout NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
if(NOT TARGET ingot::ingot AND EXISTS ${checkout}/CMakePresets.json)
  option(INGOT_USE_CONDA "Install missing dependencies from conda-forge into the build folder" ON)
  add_subdirectory(${checkout} ingot EXCLUDE_FROM_ALL)
endif()
