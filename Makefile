PYTHON ?= python3
VENV ?= .venv
DIST ?= dist
BIN := $(VENV)/bin
TOOLS := $(abspath $(VENV))/tools
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: verify test lint book bench mutants seeds fuzz octave-package octave compiled

verify: octave  # Check Octave and Python against each other and the reference
	$(BIN)/thetalab verify $(ARGS)

test: $(VENV)/dev octave compiled  # Run the tests, Octave's %! blocks included
	PATH="$$PATH:$(TOOLS)/bin" $(BIN)/python -m pytest --numprocesses auto --dist worksteal $(ARGS)

lint: $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/mh_style --brief octave harness
	$(BIN)/mh_lint --brief octave harness
	$(TOOLS)/bin/biome ci --error-on-warnings
	$(TOOLS)/bin/actionlint

book: octave  # Write lab.html
	$(BIN)/thetalab book -o lab.html

bench: $(VENV)/dev octave compiled  # Time each feature beside its peer
	PYTHONPATH=tests $(BIN)/python tests/benchmarks/run.py $(ARGS)

mutants: octave  # Measure how many small mistakes verify catches
	$(BIN)/python tests/mutation/score.py $(ARGS)

seeds: octave  # Look for false alarms
	$(BIN)/python tests/mutation/false_alarms.py 200

fuzz: $(VENV)/dev  # Give the parsers odd input, for some minutes each
	$(BIN)/python -m pytest --numprocesses auto --hypothesis-profile fuzz tests/test_fuzz.py

octave-package:  # Write a tarball for Octave's pkg install; it needs no Python
	sh packaging/octave-package.sh '$(DIST)'

octave: $(VENV)/installed
	@$(BIN)/thetalab install-octave --if-missing

# As pip does for a wheel. Where Python may not save bytecode, each start would compile.
compiled: $(VENV)/installed
	@$(BIN)/python -m compileall -q harness

# Each marker is written last, so an interrupted set-up is redone.
$(VENV)/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "thetalab needs Python 3.15 or newer: try make PYTHON=python3.15")'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	@touch $@

$(VENV)/dev: $(VENV)/installed
	$(INSTALL) '.[dev]'
	$(BIN)/python .ci/fetch.py $(TOOLS) actionlint==1.7.12 biome==2.4.10 geckodriver==0.37.1
	@touch $@
