# Builds the tarball and the wheel, tries them on Ubuntu 22.04, and for a tag such as v0.1.0, drafts a release of them.
# UNTESTED: actionlint checks this file, but it has never run on GitHub.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12 # whose libraries the download is tested with
    timeout-minutes: 45
    steps:
      - name: Install what the following steps need
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: ./dev dist
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test -f "build/packages/halfwarp-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
          if-no-files-found: error

  try:
    needs: build
    runs-on: ubuntu-24.04
    container: ubuntu:22.04 # which Colab has
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - name: Run the demo with no compiler
        run: |
          mkdir /opt/halfwarp
          tar -xf packages/*.tar.gz -C /opt/halfwarp --strip-components=1
          /opt/halfwarp/bin/halfwarp compare programs/demo/row_products_by_hand.asm --vary WIDTH=16,17
      - name: Run CUDA from the tarball and from the wheel
        run: |
          apt-get update
          DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends clang g++ python3-numpy python3-pip python3-venv
          /opt/halfwarp/bin/halfwarp exec programs/cuda/whole/saxpy.cu
          tests/install/wheel.sh packages/*.whl

  release:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes ./*.tar.gz ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
