# `cmake --workflow --preset demo`: timm's MobileNetV2 on a picture that we draw.
set(folder ${CMAKE_BINARY_DIR}/demo)
add_custom_target(demo_classify COMMAND draw_ball ball.png COMMAND ingot-classify -m mobilenet.ingot ball.png
                  WORKING_DIRECTORY ${folder} USES_TERMINAL VERBATIM)
# timm's checkpoint has no class names; ResNet-50's configuration lists the same thousand.
ingot_import(demo_classify NAME mobilenet FROM hf:timm/mobilenetv2_100.ra_in1k
             LABELS hf:microsoft/resnet-50/config.json DESTINATION ${folder})
add_dependencies(demo demo_classify)
