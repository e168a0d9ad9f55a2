PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: verify test lint book bench mutants seeds octave-package octave

verify: octave  ## Check Octave and Python against each other and the reference
	$(BIN)/thetalab verify $(ARGS)

test: .venv/dev octave  ## Run the tests, Octave's %! blocks included
	$(BIN)/python -m pytest --numprocesses auto $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mh_style --brief octave harness
	$(BIN)/mh_lint --brief octave harness

book: octave  ## Write lab.html
	$(BIN)/thetalab book -o lab.html

bench: .venv/dev octave  ## Time each feature beside its peer
	$(BIN)/python tests/benchmarks/run.py $(ARGS)

mutants: octave  ## Measure how many small mistakes verify catches
	$(BIN)/python tests/mutation/score.py $(ARGS)

seeds: octave  ## Look for false alarms
	$(BIN)/python tests/mutation/false_alarms.py 200

octave-package:  ## Write a tarball for Octave's pkg install; it needs no Python
	sh packaging/octave-package.sh dist

octave: .venv/installed
	@$(BIN)/thetalab install-octave --if-missing

# Each marker is written last, so an interrupted set-up is redone.
.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "thetalab needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	@touch $@

.venv/dev: .venv/installed
	$(INSTALL) '.[dev]'
	@touch $@
