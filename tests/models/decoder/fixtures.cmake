# The seed is a graph without its weights, so it gives a header alone.
ingot_test_import(${target} NAME opt_seed FROM ${INGOT_SHARED_DIR}/seeds/openvino_model.xml)
ingot_test_import(${target} NAME opt_tiny FROM ${INGOT_SHARED_DIR}/data/opt-tiny)
