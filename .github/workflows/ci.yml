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
      - run: .ci/run
        env:
          # Ubuntu's own Chromium is a snap, which cannot read the tests' temporary files.
          CHROMIUM: /usr/bin/google-chrome
