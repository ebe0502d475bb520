PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo install test test-spark lint bench docs

demo: install
	PVMART_DATA= PVMART_DATABASE= $(BIN)/dbt build
	$(BIN)/pvmart top demo.duckdb

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

test: install
	$(BIN)/pytest --numprocesses auto --dist loadfile

.venv/installed-spark: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev,spark]'
	touch $@

test-spark: .venv/installed-spark
	$(BIN)/pytest python/tests/spark

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PVMART_DATA= PVMART_DATABASE=:memory: $(BIN)/sqlfluff lint --processes 0 models tests analyses

# `make bench ONLY="faers flat"` runs some of the benchmarks.
bench: install
	cd python && ../$(BIN)/python -m benchmarks $(ONLY)

docs: install
	$(BIN)/dbt docs generate
	$(BIN)/dbt docs serve
