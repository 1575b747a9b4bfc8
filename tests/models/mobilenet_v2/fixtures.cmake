# The seed is a manifest without its weights, so it gives a header alone.
ingot_test_import(${target} NAME mobilenet_seed FROM ${INGOT_SHARED_DIR}/seeds/mobilenetv2.manifest.json PRECISION f32)
ingot_test_import(${target} NAME mobilenet_zoo FROM ${INGOT_SHARED_DIR}/data/mobilenetv2/mobilenetv2.manifest.json
                  PRECISION f32 LABELS ${INGOT_SHARED_DIR}/data/images/imagenet_classes.txt)
