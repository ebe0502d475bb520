# The first Python on the PATH that dbt runs on.
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(firstword $(foreach name,python3 python3.13 python3.12 python3.11,\
	$(shell $(name) -c '$(SUPPORTED)' >/dev/null 2>&1 && echo $(name))))
BIN := .venv/bin

.PHONY: demo serve install test test-spark lint bench docs

demo: install
	PVMART_DATA= PVMART_DATABASE= $(BIN)/pvmart build
	$(BIN)/pvmart top demo.duckdb

serve: install
	$(BIN)/pvmart serve demo.duckdb

install: .venv/installed

.venv/installed: pyproject.toml
	@$(or $(PYTHON),false) -c '$(SUPPORTED)' || { echo 'pvmart needs Python 3.11, 3.12 or 3.13. Install one, or name it: make PYTHON=/path/to/python'; exit 1; }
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
