# This workflow has been checked with actionlint, but has not been tried on GitHub.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

env:
  TAG: ${{ github.event.release.tag_name }}

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        # A Linux program runs only where the C library is at least as new as where it was built.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: scripts/package dist
      - run: python -m pip install --requirement requirements-dev.txt --editable .
      - name: Play a game with it
        run: python -m pytest --all tests/test_program.py -k plays
        env:
          LRC_TEST_PROGRAM: dist
      - run: gh release upload "$TAG" dist/left-right-center-* --clobber
        env:
          GH_TOKEN: ${{ github.token }}

  app:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: scripts/app app
      - run: zip -qr left-right-center-app.zip app
      - run: gh release upload "$TAG" left-right-center-app.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
