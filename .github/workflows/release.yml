# Runs scripts/release for a tag such as v1.0.0, and keeps its files with the run. Nothing is published.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Check that the tag is the version
        run: grep -Fx "set(_cuda_pathfinder_version ${GITHUB_REF_NAME#v})" cmake/version.cmake

      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
          init-shell: none

      - run: PATH="$RUNNER_TEMP/bin:$PATH" scripts/release

      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error
