# Every target first sets up what it needs, in .venv.
PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: setup demo test test-deployed extras lint generate images benchmarks

setup: .venv/.installed

demo: setup
	$(BIN)/cisweave demo --outdir .

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadscope

test-deployed: setup
	$(MAKE) --jobs 2 images extras
	$(BIN)/pytest --numprocesses 2 --dist loadscope tests/deployed

# These build from source, which takes a C compiler and some minutes.
extras: setup
	$(BIN)/uv sync --frozen --inexact --compile-bytecode --all-extras

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: setup
	$(BIN)/python -m cisweave.study.generate
	$(BIN)/python -m containers.tags

# docs/deployment.md explains the variables.
images: setup
	$(BIN)/python -m containers.tags
	$(BIN)/python -m containers.build $(ONLY) $(if $(ENGINE),--engine=$(ENGINE)) $(if $(REGISTRY),--registry=$(REGISTRY)) \
		$(if $(PUSH),--push) --options='$(if $(BASE),--build-arg=BASE=$(BASE)) $(BUILD_OPTIONS)'

benchmarks: setup
	benchmarks/install-peers
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

.venv/.installed: pyproject.toml uv.lock | $(BIN)/uv
	$(BIN)/uv sync --frozen --inexact --compile-bytecode --extra tracks --python $(BIN)/python
	touch $@
