name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --requirement requirements/test.txt --editable .
      - run: ligretto-spec replay examples/records/small.toml
      - if: runner.os != 'Windows'
        run: python -m pytest -q -n auto
      # Many other tests, and the examples in the docs, need a POSIX shell or signals.
      - if: runner.os == 'Windows'
        run: >-
          python -m pytest -q -n auto -m "not verify"
          tests/cli/test_platforms.py tests/cli/test_output.py tests/cli/test_own_code.py
          tests/cli/test_endings.py tests/cli/test_odd_input.py tests/compatibility/test_stored.py
