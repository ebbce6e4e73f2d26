PYTHON ?= python3

# .venv holds the game as users get it, with the engine compiled.
# .venv-dev holds the checks and an editable, interpreted install.
GAME := .venv/bin
DEV := .venv-dev/bin
SOURCES := $(shell find src/chronodeck -type f -not -name '*.pyc')

.PHONY: play test lint bench load docs golden messages

play: .venv/installed
	$(GAME)/chronodeck play $(ARGS)

test: lint .venv/equipped node_modules/axe-core
	CHRONODECK_INSTALLED=$(CURDIR)/$(GAME) $(DEV)/pytest -n auto $(ARGS)

lint: .venv-dev/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

bench: .venv/installed .venv-dev/installed
	$(GAME)/python benchmarks/battles.py
	$(DEV)/python benchmarks/battles.py
	$(GAME)/python benchmarks/hints.py

load: .venv/equipped
	$(GAME)/python -m benchmarks.load $(ARGS)

docs: .venv-dev/installed
	$(DEV)/python -m tools.reference_pages

golden: .venv-dev/installed
	$(DEV)/python -m tools.golden

messages: .venv-dev/installed
	$(DEV)/python -m tools.messages

# Without npm, the accessibility tests are skipped.
node_modules/axe-core:
	-npm install --silent --no-save --no-package-lock --prefix . axe-core@4.14.1

.venv/installed: pyproject.toml setup.py constraints.txt $(SOURCES)
	@echo "Installing Chronodeck; compiling its engine takes two or three minutes."
	$(PYTHON) -m venv .venv
	$(GAME)/pip install --quiet --disable-pip-version-check -c constraints.txt .
	touch $@

# What the tests and the load benchmark need beside the compiled game.
.venv/equipped: .venv/installed
	$(GAME)/pip install --quiet --disable-pip-version-check -c constraints.txt aiohttp psutil 'psycopg[binary]'
	touch $@

.venv-dev/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-dev
	$(DEV)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@
