# Every target first sets up what it needs, in .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint generate benchmarks

setup: .venv/.installed .venv/.compiled

demo: setup
	$(BIN)/cisweave demo --outdir .

test: setup
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: setup
	$(BIN)/python -m cisweave.study.generate

benchmarks: setup
	benchmarks/install-peers
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

.venv/.installed: pyproject.toml uv.lock | $(BIN)/uv
	$(BIN)/uv sync --frozen --compile-bytecode --python $(BIN)/python
	touch $@

# numba checks only a kernel's own file, so it would miss a change to the helpers that are compiled into it.
.venv/.compiled: $(wildcard src/cisweave/core/*.py) | .venv/.installed
	find src -name '*.nb[ic]' -delete
	touch $@
