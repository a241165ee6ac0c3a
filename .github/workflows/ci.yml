name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages, and Ubuntu's Chromium is a snap.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # For the test that installs on the newest Python.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
