name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: | # the last one is the default
            3.15
            3.14

      - name: Install the tools for Linux
        if: runner.os == 'Linux'
        run: |
          python -m venv .venv
          .venv/bin/pip install torch --index-url https://download.pytorch.org/whl/cpu
          bash <(curl -fsSL https://raw.githubusercontent.com/rhysd/actionlint/v1.7.12/scripts/download-actionlint.bash) 1.7.12 .venv/bin
      - name: Check, test, build and try the window
        if: runner.os == 'Linux'
        env:
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
        run: bash .ci/run

      - name: Test and build
        if: runner.os != 'Linux'
        run: |
          pip install -e ".[test,build]"
          pytest
          pyinstaller --noconfirm build.spec
      - name: Try the subcommands
        if: runner.os != 'Linux'
        run: |
          arena=dist/othello-arena/othello-arena
          "$arena" train patterns --name kernel --seconds 1
          "$arena" train dqn --name net --seconds 1
          "$arena" match kernel net --games 2

      # An artifact keeps neither links nor permissions, so it holds an archive.
      - name: Pack
        run: |
          [[ $RUNNER_OS == macOS ]] && build="Othello Arena.app" || build=othello-arena
          tar -czf "othello-arena-$RUNNER_OS.tar.gz" -C dist "$build"
      - uses: actions/upload-artifact@v7
        with:
          name: othello-arena-${{ runner.os }}
          path: othello-arena-*.tar.gz
          compression-level: 0
