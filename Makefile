PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: run serve test test-realtime lint format bench catalogue

run: $(INSTALLED)
	@$(BIN)/oddsbot chat

serve: $(INSTALLED)
	@$(BIN)/oddsbot serve

test: $(INSTALLED)
	$(BIN)/pytest -n 2 --dist worksteal

# The tests that `make test` leaves out, because they wait out a platform's real limits.
test-realtime: $(INSTALLED)
	$(BIN)/pytest -m realtime

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: $(INSTALLED)
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Adds new messages to each language's catalogue, untranslated, and drops those no longer used.
catalogue: $(INSTALLED)
	$(BIN)/python -m tests.catalogue

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Oddsbot needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Installing into .venv (about a minute the first time)"
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@
