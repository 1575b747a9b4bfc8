# ingot_download() against a folder that is laid out like the hub.
cmake_minimum_required(VERSION 3.25)

# A failed download is fatal, so each runs in a process of its own.
if(DOWNLOAD)
  include(${SOURCE}/cmake/hub.cmake)
  ingot_download(path ${DOWNLOAD})
  message("got ${path}.")
  return()
endif()

set(hub ${SCRATCH}/hub)
set(cache ${SCRATCH}/cache/hub/owner)
file(REMOVE_RECURSE ${SCRATCH})
set(ENV{HF_ENDPOINT} file://${hub})
set(ENV{INGOT_CACHE} ${SCRATCH}/cache)

# Each file holds its own name, and is listed with <facts>.
function(publish name revision facts)
  set(entries "")
  foreach(file IN LISTS ARGN)
    file(WRITE ${hub}/owner/${name}/resolve/c0ffee/${file} ${file})
    list(APPEND entries "{\"rfilename\": \"${file}\"${facts}}")
  endforeach()
  list(JOIN entries , entries)
  file(WRITE ${hub}/api/models/owner/${name}/revision/${revision} "{\"sha\": \"c0ffee\", \"siblings\": [${entries}]}")
endfunction()

function(expect_message source pattern)
  execute_process(COMMAND ${CMAKE_COMMAND} -DSOURCE=${SOURCE} -DDOWNLOAD=${source} -P ${CMAKE_SCRIPT_MODE_FILE}
                  OUTPUT_QUIET ERROR_VARIABLE output)
  string(REGEX REPLACE "[ \n]+" " " output "${output}")
  if(NOT output MATCHES "${pattern}")
    message(SEND_ERROR "${source}: expected '${pattern}', got: ${output}")
  endif()
endfunction()

function(expect_files folder)
  file(GLOB_RECURSE found RELATIVE ${cache}/${folder} ${cache}/${folder}/* ${cache}/${folder}.part)
  if(NOT "${found}" STREQUAL "${ARGN}")
    message(SEND_ERROR "${folder}: expected the files '${ARGN}', got '${found}'")
  endif()
endfunction()

publish(both main "" README.md config.json merges.txt model.safetensors onnx/config.json pytorch_model.bin)
expect_message(hf:owner/both "got .*/owner/both/main\\.")
expect_files(both/main config.json merges.txt model.safetensors)
expect_message(hf:owner/both/onnx/config.json "got .*/both/main/onnx/config.json\\.")
expect_message(hf:owner/both/absent.bin "has no file 'absent.bin'. It has: README.md, config.json")

publish(shards v2 "" model-00001-of-00002.safetensors model-00002-of-00002.safetensors model.safetensors.index.json)
expect_message(hf:owner/shards@v2 "got .*/shards/v2\\.")
expect_files(shards/v2 model-00001-of-00002.safetensors model-00002-of-00002.safetensors model.safetensors.index.json)

publish(short main ", \"size\": 1000" model.safetensors)
expect_message(hf:owner/short "should have 1000 bytes, but 17 arrived")
expect_files(short/main)

string(SHA256 checksum model.safetensors)
publish(checked main ", \"size\": 17, \"lfs\": {\"sha256\": \"${checksum}\"}" model.safetensors)
file(WRITE ${hub}/owner/checked/resolve/c0ffee/model.safetensors MODEL.SAFETENSORS)
expect_message(hf:owner/checked "wrong checksum")
expect_files(checked/main)
file(WRITE ${hub}/owner/checked/resolve/c0ffee/model.safetensors model.safetensors)
expect_message(hf:owner/checked "got ")

publish(weightless main "" README.md model.gguf)
expect_message(hf:owner/weightless "has no model.safetensors.* It has: README.md, model.gguf")
expect_message(hf:owner/absent "cannot download owner/absent")
expect_message(hf:gpt2 "not of the form hf:owner/name")
expect_message(hf:owner/both/../../other "not of the form")

# What is cached needs no hub.
file(REMOVE_RECURSE ${hub})
expect_message(hf:owner/both "got ")
