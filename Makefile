# Each target makes the virtual environment that it needs. Only Python 3.11+ and make are assumed.
PYTHON ?= python3
PLAY := .venv-play
DEV := .venv
BIN := $(DEV)/bin
PROGRAMS := $(CURDIR)/.venv-programs

.PHONY: play test sweep test-chromium test-touch test-web test-wine lint golden reference freeze bench art pictures clean

play: $(PLAY)/installed
	@$(PLAY)/bin/fivegates $(ARGS)

test: $(DEV)/installed
	$(BIN)/pytest -q -n auto $(ARGS)

sweep: $(DEV)/installed
	$(BIN)/pytest -q -n auto -m sweep $(ARGS)

test-chromium:
	sh tools/needs.sh chromium $(PYTHON)
	$(MAKE) $(DEV)/browser-tests
	$(BIN)/pytest -q -m "web and not playthrough" tests/web $(ARGS)

test-touch:
	$(MAKE) test-chromium ARGS="-m playthrough $(ARGS)"

test-web:
	sh tools/needs.sh web $(PYTHON) "$(PROGRAMS)/web"
	$(MAKE) $(DEV)/browser-tests
	PATH="$$PATH:$(PROGRAMS)/web/bin" $(BIN)/pytest -q -m "(web or engines) and not playthrough" tests/web $(ARGS)

test-wine:
	sh tools/needs.sh wine $(PYTHON) "$(PROGRAMS)/wine"
	$(MAKE) $(DEV)/installed
	WINDOWS_PYTHON="$${WINDOWS_PYTHON:-$(PROGRAMS)/wine/python.exe}" $(BIN)/pytest -q -m wine tests/windows $(ARGS)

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
	$(BIN)/python tools/screens.py

pictures: $(DEV)/installed
	$(BIN)/python tools/pictures.py

clean:
	rm -rf $(PLAY) $(DEV) "$(PROGRAMS)" build dist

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
