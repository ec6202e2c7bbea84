# Each target makes the virtual environment that it needs. Only Python 3.11+ and make are assumed.
PYTHON ?= python3
PLAY := .venv-play
DEV := .venv
BIN := $(DEV)/bin

.PHONY: play test sweep test-web lint golden reference freeze bench art pictures clean

play: $(PLAY)/installed
	@$(PLAY)/bin/fivegates $(ARGS)

test: $(DEV)/installed
	$(BIN)/pytest -q -n auto $(ARGS)

sweep: $(DEV)/installed
	$(BIN)/pytest -q -n auto -m sweep $(ARGS)

test-web:
	sh tools/web_needs.sh $(PYTHON)
	$(MAKE) $(DEV)/browser-tests
	$(BIN)/pytest -q -m web tests/web $(ARGS)

lint: $(DEV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

golden: $(DEV)/installed
	FIVEGATES_REWRITE_GOLDEN=1 $(BIN)/pytest -q -k golden

reference: $(DEV)/installed
	$(BIN)/python tools/reference.py

freeze: $(DEV)/installed
	$(BIN)/python tools/freeze.py

bench: $(DEV)/installed
	@for file in benchmarks/bench_*.py; do $(BIN)/python $$file || exit; done

art: $(DEV)/installed
	$(BIN)/python tools/contact_sheet.py

pictures: $(DEV)/installed
	$(BIN)/python tools/pictures.py

clean:
	rm -rf $(PLAY) $(DEV) build dist

$(PLAY)/installed: pyproject.toml
	@echo "Setting up Fivegates in $(PLAY); this happens once."
	@$(PYTHON) -m venv $(PLAY)
	@$(PLAY)/bin/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

$(DEV)/installed: pyproject.toml
	$(PYTHON) -m venv $(DEV)
	$(BIN)/python -m pip install -q --disable-pip-version-check -e ".[dev]"
	@touch $@

$(DEV)/browser-tests: $(DEV)/installed
	$(BIN)/python -m pip install -q --disable-pip-version-check -e ".[browser-tests]"
	@touch $@
