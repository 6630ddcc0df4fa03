# This workflow has been checked with actionlint, but has not been tried on GitHub. Nor have the tests been tried on
# macOS or Windows, so a failure there is reported and does not fail the run.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # As root on Debian, scripts/test installs the browsers and servers that it needs.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The tests take the earlier releases from the history.
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2 # scripts/test gets actionlint with it.
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/test --all

  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    continue-on-error: true
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --requirement requirements-dev.txt --editable .
      - run: python -m pytest --quick --with-serve --numprocesses auto -rfE
