PYTHON ?= python3
KILLS ?= 50

# .venv holds the game as users get it, with the engine compiled.
# .venv-dev holds the checks and an editable, interpreted install.
GAME := .venv/bin
DEV := .venv-dev/bin
INSTALL := $(PYTHON) -m tools.install
PIP := -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt
PYTEST := CHRONODECK_INSTALLED=$(CURDIR)/$(GAME) $(DEV)/pytest
# Installing skips byte-compiling, so Python has to keep the modules that it compiles on import.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test soak lint bench load site docs golden messages compiling compiled

play:
	@$(INSTALL) --nice 10
	@$(GAME)/chronodeck play $(ARGS)

# The tests that need the compiled engine come last, and wait for it.
test: .venv/equipped lint node_modules/axe-core
	$(PYTEST) -n auto --dist worksteal $(ARGS)

soak: .venv/equipped .venv-dev/installed
	CHRONODECK_KILLS=$(KILLS) $(PYTEST) -o faulthandler_timeout=0 tests/web/test_faults.py $(ARGS)

lint: .venv-dev/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

bench: compiled .venv-dev/installed
	$(GAME)/python benchmarks/battles.py
	$(DEV)/python benchmarks/battles.py
	$(GAME)/python benchmarks/hints.py

load: compiled .venv/equipped
	$(GAME)/python -m benchmarks.load $(ARGS)

site:
	@$(INSTALL) --nice 10
	$(GAME)/chronodeck publish $(or $(OUT),site)

docs: .venv-dev/installed
	$(DEV)/python -m tools.reference_pages

golden: .venv-dev/installed
	$(DEV)/python -m tools.golden

messages: .venv-dev/installed
	$(DEV)/python -m tools.messages

# Both bring .venv up to date. The first leaves the compile running, and the second waits for it.
compiling:
	@$(INSTALL)

compiled:
	@$(INSTALL) --wait

# Without npm, the accessibility tests are skipped.
node_modules/axe-core:
	-npm install --silent --no-save --no-package-lock --prefix . axe-core@4.14.1

# What the tests and the load benchmark need beside the compiled game.
.venv/equipped: constraints.txt | compiling
	$(GAME)/python $(PIP) aiohttp psutil 'psycopg[binary]'
	touch $@

.venv-dev/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-dev
	$(DEV)/python $(PIP) -e '.[dev]'
	touch $@
