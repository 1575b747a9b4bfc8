ingot_test_import(${target} NAME hift_standin FROM ${INGOT_SHARED_DIR}/data/hift-standin)
# A description without weights, which gives only a table.
ingot_test_import(${target} NAME hift_core_ml FROM ${INGOT_SHARED_DIR}/seeds/hift_model.mil)
