ingot_test_import(${target} NAME speech_stand_in FROM ${INGOT_SHARED_DIR}/data/nemotron-standin PRECISION f32)
# The seed is a table without its weights, so it gives a header alone.
ingot_test_import(${target} NAME speech_seed FROM ${INGOT_SHARED_DIR}/seeds/fastconformer_weights.rs PRECISION f32)
