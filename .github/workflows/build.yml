name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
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
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: | # the last one is the default
            3.15
            3.14

      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import othello_arena; print(othello_arena.__version__)')"

      # PyPI's torch is a CUDA build on Linux alone.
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
        run: bash .ci/run lint tests installs frozen

      - name: Test and build
        if: runner.os != 'Linux'
        run: |
          pip install -e ".[test,build]"
          pytest
          pyinstaller --noconfirm build.spec

      - name: Pack for Linux
        if: runner.os == 'Linux'
        run: .venv/bin/python -m scripts.frozen.package linux
      - name: Pack for macOS, and mount the image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -mountpoint mounted "$(python -m scripts.frozen.package macos)"
          echo "ARENA=mounted/Othello Arena.app/Contents/MacOS/othello-arena" >>"$GITHUB_ENV"
      - name: Pack for Windows, and install
        if: runner.os == 'Windows'
        run: |
          choco install --no-progress nsis
          PATH="$PATH:/c/Program Files (x86)/NSIS" python -m scripts.frozen.package windows
          dist/*-setup.exe //S # Git's bash would take /S for a path
          echo "ARENA=$LOCALAPPDATA/Programs/Othello Arena/othello-arena.exe" >>"$GITHUB_ENV"
      - name: Try the subcommands
        if: runner.os != 'Linux'
        run: |
          "$ARENA" train patterns --name kernel --seconds 1
          "$ARENA" train dqn --name net --seconds 1
          "$ARENA" match kernel net --games 2

      - uses: actions/upload-artifact@v7
        with:
          name: othello-arena-${{ runner.os }}
          path: dist/othello-arena-*
          compression-level: 0

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - name: Draft the release
        run: |
          gh run download "$GITHUB_RUN_ID" --dir files
          gh release create "$GITHUB_REF_NAME" files/*/* --draft --verify-tag \
            --title "Othello Arena ${GITHUB_REF_NAME#v}"
