# The decoders are also tested on their own, which needs no weights.
ingot_require(jpeg png exif)
target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples/classify/read_image.cpp)
target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples/classify)
target_link_libraries(${target} PRIVATE ingot::jpeg ingot::png ingot::exif)

add_dependencies(${target} ingot-classify draw_ball)
ingot_test_import(${target} NAME classify_demo FROM hf:timm/mobilenetv2_100.ra_in1k
                  LABELS hf:microsoft/resnet-50/config.json)
ingot_test_import(${target} NAME classify_zoo FROM ${INGOT_SHARED_DIR}/data/mobilenetv2/mobilenetv2.manifest.json
                  PRECISION f32 LABELS ${INGOT_SHARED_DIR}/data/images/imagenet_classes.txt)
