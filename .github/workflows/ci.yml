name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The tests on real data skip here, since that data may not be redistributed.
  make:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, test-deployed] # the last builds the images, and runs the demo in them
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: make ${{ matrix.target }}

  nf-test:
    name: nf-test (Nextflow ${{ matrix.nextflow }})
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        nextflow: ["24.10.0", latest-stable]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - uses: nf-core/setup-nextflow@v2
        with:
          version: ${{ matrix.nextflow }}
      - uses: nf-core/setup-nf-test@v1
        with:
          version: 0.9.5
      - if: matrix.nextflow == 'latest-stable'
        run: nextflow lint main.nf nextflow.config conf modules
      - run: make setup && echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      - run: nf-test test --ci
      - name: Run from a real command line, whose values newer Nextflow passes as text
        run: pytest tests/deployed/test_resume.py tests/pipeline/test_resources.py
