name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # pip cannot install from a shallow clone
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Keep conda-forge's Octave and linters
        uses: actions/cache@v5
        with:
          path: |
            ~/.cache/thetalab
            ~/.cache/rattler
          key: conda-${{ hashFiles('Makefile', '.ci/*', 'harness/*/bridge/install.py') }}
      - name: Let bubblewrap make its namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
