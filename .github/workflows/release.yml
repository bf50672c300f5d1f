# A tag such as v0.2.0 becomes a draft release with the archives, their checksums and the install script.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        include:
          # The oldest glibc on offer, so that the binary runs on most systems.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup target add "$TARGET"
          cargo build --locked --release --target "$TARGET"
      - name: Pack
        run: ops/dev archive "target/$TARGET/release/regy-pc-agent" "$TARGET" out
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: out

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check the tag and the committed app
        run: |
          grep --quiet --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          ops/dev test dist
      - uses: actions/download-artifact@v5
        with:
          path: out
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          ops/dev installer "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_REF_NAME" >out/install.sh
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md out/*
