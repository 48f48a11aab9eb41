# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
PROJECTS := pyproject.toml clients/python/pyproject.toml

.PHONY: serve test lint benchmark

serve: .venv/.service
	$(BIN)/tagstress serve $(OPTIONS)

test: .venv/.group-test
	$(BIN)/pytest $(OPTIONS)

lint: .venv/.group-test .venv/.group-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/.group-peers
	$(BIN)/python -m tests.benchmarks.speed $(DATA)

.venv/.service: $(PROJECTS)
	$(PYTHON) -m venv .venv
	$(PIP) 'pip>=25.1'
	$(PIP) --editable . --editable clients/python
	touch $@

.venv/.group-%: .venv/.service
	$(PIP) --group $*
	touch $@
