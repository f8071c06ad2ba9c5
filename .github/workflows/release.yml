# A tag such as v1.2.0 builds every package, tries each on its own system, and drafts a release of them.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      matrix:
        include:
          # An old system, since a program needs a C library as new as the one that it was built against.
          - { system: linux, runner: ubuntu-22.04, targets: x86_64-unknown-linux-gnu }
          - { system: windows, runner: ubuntu-24.04, targets: x86_64-pc-windows-gnu }
          - { system: macos, runner: macos-15, targets: "aarch64-apple-darwin,x86_64-apple-darwin" }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.targets }}
      - if: matrix.system == 'windows'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32 nsis zip
      - if: matrix.system != 'windows'
        run: cargo install --locked cargo-packager@0.11.8
      - run: packaging/build ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/packages/*
          if-no-files-found: error

  try:
    needs: build
    strategy:
      matrix:
        include:
          - system: linux
            runner: ubuntu-24.04
            install: sudo apt-get update && sudo apt-get install -y ./annals_*.deb
            program: annals
          - system: windows
            runner: windows-2025
            install: ./annals-*-setup.exe //S
            program: $LOCALAPPDATA/Programs/Annals/bin/annals.exe
          - system: macos
            runner: macos-15
            install: hdiutil attach annals-*.dmg
            program: /Volumes/Annals/Annals.app/Contents/MacOS/annals
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.system }}
      - run: ${{ matrix.install }}
      - run: |
          "${{ matrix.program }}" sample "côte salée.annals"
          "${{ matrix.program }}" simulate "côte salée.annals" --rounds 2
          "${{ matrix.program }}" chronicle "côte salée.annals" --for players -o book.pdf
          "${{ matrix.program }}" check "côte salée.annals"

  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "Annals $GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
