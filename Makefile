# `make run` and `make test` set up what they need in .venv. HOST, PORT and URL go to `thinnai serve`.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --dist loadgroup --no-loadscope-reorder --numprocesses auto --maxprocesses 4
# Many slow tests only wait, for a heartbeat or a restart. So one worker more than there are cores keeps them all busy.
WORKERS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)

# Without stored bytecode, each worker of the tests would compile the whole site again.
unexport PYTHONDONTWRITEBYTECODE

CATALOGUES := $(patsubst %.po,%.mo,$(wildcard locale/*/LC_MESSAGES/django.po))

.PHONY: run test test-postgres test-sqlite quick lint format messages lock screenshots chaos bench

run: .venv/site-installed $(CATALOGUES)
	$(BIN)/thinnai serve $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT)) $(if $(URL),--url '$(URL)')

test: .venv/tools-installed $(CATALOGUES)
	@$(MAKE) --no-print-directory --jobs 2 test-postgres test-sqlite

test-postgres: .venv/tools-installed $(CATALOGUES)
	TEST_ON=postgres $(BIN)/pytest --quiet -m both_databases

test-sqlite: .venv/tools-installed $(CATALOGUES)
	$(PYTEST) --numprocesses $(WORKERS)

quick: .venv/tools-installed $(CATALOGUES)
	$(PYTEST) -m 'not slow'

lint: .venv/tools-installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	THINNAI_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry .
	$(BIN)/djlint templates --lint --check --quiet
	@! LC_ALL=C.UTF-8 grep -rnE '.{121}' templates || { echo 'These lines are over 120 characters.'; exit 1; }
	npm run --silent lint

format: .venv/tools-installed node_modules/.installed
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --warn --quiet
	npm run --silent format

screenshots: .venv/tools-installed $(CATALOGUES)
	$(BIN)/python -m scripts.screenshots

chaos: .venv/tools-installed
	$(BIN)/python -m tests.chaos --default
	$(BIN)/python -m tests.chaos

bench: .venv/tools-installed
	$(BIN)/python -m benchmarks.moves

# Brings the catalogues up to date with the code. NEW=xx starts one. Needs gettext.
messages: .venv/tools-installed
	$(BIN)/python -m scripts.messages $(NEW)

locale/%/LC_MESSAGES/django.mo: locale/%/LC_MESSAGES/django.po | .venv/site-installed
	$(BIN)/pybabel --quiet compile --domain django --directory locale --locale $*

# Pins every dependency anew. Needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --extra dev \
		pyproject.toml --output-file requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Thinnai needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/site-installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(INSTALL) --constraint requirements.txt --editable .
	@touch $@

.venv/tools-installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(INSTALL) --constraint requirements.txt --editable '.[dev]'
	@touch $@ .venv/site-installed

node_modules/.installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo 'make lint needs Node.js 20 or later, and npm.'; exit 1; }
	npm ci --loglevel error
	@touch $@
