name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CONFIGURE: cmake -S tests/portability -B build -DCMAKE_BUILD_TYPE=Release

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      # Without git, the checkout has no list of its files.
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - name: Keep the weights and outputs for the other systems
        uses: actions/upload-artifact@v4
        with:
          name: reference
          path: build/portability/reference
          if-no-files-found: error

  # Apple's clang on Apple silicon, and MSVC 2022.
  native:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        system: [macos-15, windows-2022]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: reference
          path: reference
      - run: $CONFIGURE
      - run: cmake --build build --config Release
      - run: build/bin/check threads reference

  # Compiled and linked, but not run.
  android:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: >-
          $CONFIGURE --toolchain "$ANDROID_NDK_LATEST_HOME/build/cmake/android.toolchain.cmake"
          -DANDROID_ABI=arm64-v8a -DANDROID_PLATFORM=android-24
      - run: cmake --build build
