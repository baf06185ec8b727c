PYTHON ?= python3.11
BIN := .venv/bin
DATA ?= ../shared/data/history

.PHONY: install demo test lint bench

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev,scale]'
	touch $@

demo: install
	$(BIN)/tennis-assets demo --home demo_home

test: install
	$(BIN)/pytest -n 2 --dist worksteal

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The homes that the benchmarks build are kept if HOMES names a new folder.
bench: install
	$(BIN)/python -m benchmarks $(DATA) $(HOMES)
