name: Check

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
  check:
    runs-on: ubuntu-24.04 # it has Dovecot 2.3, which harness/dovecot.py is written for
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements-dev.txt
      - name: Install Dovecot for the mail tests
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends dovecot-imapd
      # The reference material is not public, so the tests that need it are skipped here.
      - run: python scripts/check.py
