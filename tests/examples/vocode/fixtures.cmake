ingot_require(sndfile)
target_include_directories(${target} PRIVATE ${INGOT_EXAMPLE_SUPPORT})
target_link_libraries(${target} PRIVATE ingot::sndfile)

add_dependencies(${target} ingot-vocode)
ingot_test_import(${target} NAME vocode_standin FROM ${INGOT_SHARED_DIR}/data/hift-standin)
