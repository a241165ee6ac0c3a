PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@~2.6
TSC := npx --yes --package typescript@~7.1 tsc
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := pytest -n auto --maxprocesses 4 --dist worksteal
CATALOGS := referee/translations
POT := .venv/messages.pot

.PHONY: run dev test test-all lowest lint lint-front format messages bench pocket picture figures train-photo

run: .venv/.installed
	$(BIN)/referee serve $(ARGS)

dev: .venv/.installed-dev
	$(BIN)/watchfiles "$(BIN)/referee serve --host 127.0.0.1 $(ARGS)" referee templates static

test: .venv/.installed-dev
	$(BIN)/python -m $(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/.installed-dev
	$(BIN)/python -m $(PYTEST) $(ARGS)

lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/pip install --quiet uv
	.venv-lowest/bin/uv pip install --quiet --python .venv-lowest --compile-bytecode \
		--resolution lowest-direct -e '.[dev,photo]'
	.venv-lowest/bin/python -m $(PYTEST) $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --check --quiet

# Only these two, and the pocket edition with its tests, need Node.
lint-front:
	cd static && $(BIOME) ci . && $(TSC) -p jsconfig.json
	cd deploy/pocket && $(BIOME) ci . && $(TSC) -p jsconfig.json

format: .venv/.installed-dev
	$(BIN)/ruff format --quiet .
	$(BIN)/ruff check --fix --quiet .
	-$(BIN)/djlint templates --reformat --quiet
	cd static && $(BIOME) check --write .
	cd deploy/pocket && $(BIOME) check --write .

# Brings each language's catalog in line with the source, and compiles it. NEW=de starts another.
messages: .venv/.installed
	$(BIN)/pybabel -q extract -F pyproject.toml -k N_ --no-location --sort-output -o $(POT) .
	$(if $(NEW),$(BIN)/pybabel init -l $(NEW) -i $(POT) -d $(CATALOGS))
	$(BIN)/pybabel -q update -i $(POT) -d $(CATALOGS) -w 100 \
		--ignore-obsolete --no-fuzzy-matching --ignore-pot-creation-date
	$(BIN)/pybabel -q compile -d $(CATALOGS)

bench: .venv/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

pocket: .venv/.installed
	$(BIN)/python -m deploy.pocket.build

picture: .venv/.installed-dev
	$(BIN)/python -m tests.browser.picture

figures: .venv/.installed
	$(BIN)/python -m referee.simulator $(ARGS)

train-photo: .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[train-photo]'
	$(BIN)/python -m training.photo $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name it with PYTHON=...")'
	$(PYTHON) -m venv .venv

# Where the camera's libraries cannot be had, the server says so and runs without them.
.venv/.installed: pyproject.toml | $(BIN)/python
	$(INSTALL) -e .
	@$(INSTALL) --only-binary numpy,onnxruntime,pillow -e '.[photo]' 2>/dev/null || true
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(INSTALL) -e '.[dev]'
	@touch $@
