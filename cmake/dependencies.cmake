# Every library that any part of ingot uses. Nothing is looked for until ingot_require() names it.
include(${CMAKE_CURRENT_LIST_DIR}/require.cmake)

# The library
ingot_declare(highway PACKAGE hwy 1.4...<1.5 HEADERS_OF hwy::hwy HEADER hwy/highway.h CONDA libhwy=1.4
              GITHUB google/highway 1.4.0)
ingot_declare(xsimd PACKAGE xsimd 14 HEADERS_OF xsimd HEADER xsimd/xsimd.hpp CONDA xsimd=14
              GITHUB xtensor-stack/xsimd 14.2.0)
macro(ingot_require_for_library)
  find_package(Threads REQUIRED)
  ingot_require(highway xsimd)
endmacro()

# The importer
ingot_declare(nlohmann_json PACKAGE nlohmann_json 3.11 CONDA nlohmann_json=3
              GITHUB nlohmann/json v3.12.0 OPTIONS -DJSON_BuildTests=OFF)
ingot_declare(fmt PACKAGE fmt 10 CONDA fmt=12 GITHUB fmtlib/fmt 12.1.0 OPTIONS -DFMT_TEST=OFF -DFMT_DOC=OFF)
ingot_declare(cli11 PACKAGE CLI11 2.4 CONDA cli11=2
              GITHUB CLIUtils/CLI11 v2.5.0 OPTIONS -DCLI11_BUILD_TESTS=OFF -DCLI11_BUILD_EXAMPLES=OFF)
ingot_declare(archive HEADER archive.h LIBRARY archive CONDA libarchive=3
              GITHUB libarchive/libarchive v3.8.1 OPTIONS -DENABLE_TEST=OFF -DENABLE_WERROR=OFF)
ingot_declare(yaml_cpp PACKAGE yaml-cpp 0.8 CONDA yaml-cpp=0.8
              GITHUB jbeder/yaml-cpp 0.8.0 OPTIONS -DYAML_CPP_BUILD_TOOLS=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.5)
ingot_declare(pugixml PACKAGE pugixml 1.11 CONDA pugixml=1 GITHUB zeux/pugixml v1.15)
ingot_declare(protobuf PACKAGE protobuf CONDA libprotobuf GITHUB protocolbuffers/protobuf v21.12
              OPTIONS -Dprotobuf_BUILD_TESTS=OFF -Dprotobuf_BUILD_PROTOC_BINARIES=OFF)
ingot_declare(utf8proc HEADER utf8proc.h LIBRARY utf8proc CONDA libutf8proc=2 GITHUB JuliaStrings/utf8proc v2.11.3)
set(INGOT_IMPORT_DEPENDENCIES nlohmann_json fmt archive yaml_cpp pugixml protobuf utf8proc)

# The examples
ingot_declare(jpeg HEADER jpeglib.h LIBRARY jpeg CONDA libjpeg-turbo=3 GITHUB libjpeg-turbo/libjpeg-turbo 3.1.2)
ingot_declare(png HEADER png.h LIBRARY png CONDA libpng=1.6 GITHUB pnggroup/libpng v1.6.50 OPTIONS -DPNG_TESTS=OFF)
ingot_declare(exif HEADER libexif/exif-data.h LIBRARY exif CONDA libexif=0.6
              URL https://github.com/libexif/libexif/releases/download/v0.6.25/libexif-0.6.25.tar.gz)
ingot_declare(sndfile HEADER sndfile.hh LIBRARY sndfile CONDA libsndfile=1.2 GITHUB libsndfile/libsndfile 1.2.2
              OPTIONS -DBUILD_SHARED_LIBS=ON -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF
                      -DCMAKE_POLICY_VERSION_MINIMUM=3.5)
ingot_declare(portaudio HEADER portaudio.h LIBRARY portaudio CONDA portaudio=19 GITHUB PortAudio/portaudio v19.7.0
              OPTIONS -DPA_BUILD_STATIC=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.5)

# Tests and benchmarks
ingot_declare(soxr HEADER soxr.h LIBRARY soxr CONDA soxr=0.1 GITHUB chirlu/soxr 0.1.3
              OPTIONS -DBUILD_TESTS=OFF -DWITH_OPENMP=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.5)
ingot_declare(catch2 PACKAGE Catch2 3.5 CONDA catch2=3 GITHUB catchorg/Catch2 v3.11.0 OPTIONS -DCMAKE_CXX_STANDARD=20)
ingot_declare(benchmark PACKAGE benchmark 1.8 CONDA benchmark=1
              GITHUB google/benchmark v1.9.4 OPTIONS -DBENCHMARK_ENABLE_TESTING=OFF)
