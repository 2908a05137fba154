name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # The compatibility checks read the last release's commit.
          fetch-depth: 0
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
        env:
          # Ubuntu's own Chromium is a snap, which cannot read the tests' temporary files.
          CHROMIUM: /usr/bin/google-chrome

  package:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/package

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace
