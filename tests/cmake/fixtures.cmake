# What a folder's fixtures.cmake may call. A source that is not at hand is left out, and tests that need it skip.
option(INGOT_TEST_DOWNLOADS "Download checkpoints from the hub for the tests" OFF)

set(INGOT_SHARED_DIR "$ENV{INGOT_SHARED_DIR}")
if(NOT INGOT_SHARED_DIR)
  set(INGOT_SHARED_DIR ../shared)
endif()
cmake_path(ABSOLUTE_PATH INGOT_SHARED_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} NORMALIZE)
set(INGOT_FIXTURES_DIR ${CMAKE_BINARY_DIR}/fixtures)

# ingot_import() into the folder that ingot::test::fixture() reads. Defines INGOT_HAVE_<NAME> if the import is made.
function(ingot_test_import target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;FROM" "")
  if(EXISTS ${arg_FROM} OR (arg_FROM MATCHES "^hf:" AND INGOT_TEST_DOWNLOADS))
    ingot_import(${target} ${ARGN} DESTINATION ${INGOT_FIXTURES_DIR})
    string(TOUPPER ${arg_NAME} name)
    target_compile_definitions(${target} PRIVATE INGOT_HAVE_${name})
  else()
    file(REMOVE ${INGOT_FIXTURES_DIR}/${arg_NAME}.hpp ${INGOT_FIXTURES_DIR}/${arg_NAME}.ingot)
  endif()
endfunction()

# Makes the files of hf:owner/name[@revision] available as ingot::test::fixture("<name>").
function(ingot_test_download name source)
  file(REMOVE ${INGOT_FIXTURES_DIR}/${name})
  if(INGOT_TEST_DOWNLOADS)
    ingot_download(folder ${source} ${ARGN})
    file(MAKE_DIRECTORY ${INGOT_FIXTURES_DIR})
    file(CREATE_LINK ${folder} ${INGOT_FIXTURES_DIR}/${name} SYMBOLIC)
  endif()
endfunction()
