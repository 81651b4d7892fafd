# `make demo`, `make quick` and `make test` set up all they need in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Many tests wait on a browser or a broker, so it takes three at once to fill two cores. ARGS=-n0 runs one.
PYTEST := $(BIN)/python -m pytest -n 3 --dist worksteal
# The tests start many Pythons, and each would compile the project afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo play quick test windows lint page messages pins kiosk material train

demo: $(VENV)/with-test
	$(BIN)/wartable demo $(ARGS)

play: $(VENV)/with-test
	$(BIN)/wartable play $(ARGS)

# Every package, in about a minute. pyproject.toml says what the markers mean.
quick: $(VENV)/with-test
	$(PYTEST) -m "not (browser or emulator or film or slow)" $(ARGS)

test: $(VENV)/with-test
	$(PYTEST) $(ARGS)

# The Windows build, under Wine: Linux only. benchmarks/installing/systems.py says what it needs.
windows: $(VENV)/with-test
	$(BIN)/python -m benchmarks.installing.under_wine -n 2 $(ARGS)

# mypy checks training/ too, so it needs PyTorch.
lint: $(VENV)/with-test $(VENV)/with-lint $(VENV)/with-train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The page's types are generated from the server's models. Only this target needs Node.
NODE := build/page/node_modules/.bin
PAGES := kiosk/screen/page kiosk/classroom/teacher/page kiosk/classroom/tablets/page tools/page benchmarks/*.js tests/languages/*.js

page: $(VENV)/with-test $(NODE)/tsc
	$(BIN)/python tools/page_schema.py >build/page/api.json
	$(NODE)/openapi-typescript build/page/api.json --default-non-nullable=false --output build/page/api.d.ts
	$(NODE)/tsc --project tools/page
	$(NODE)/tsc --project tools/page/classroom.json
	NODE_PATH=build/page/node_modules node tools/page/oldest/check.js
	$(NODE)/prettier --check $(PAGES)

$(NODE)/tsc: tools/page/package.json
	mkdir -p build/page && cp $< build/page/
	npm install --prefix build/page --silent --no-audit --no-fund --no-update-notifier --ignore-scripts
	@touch $@

# After a change of any message, or with ARGS=it to start a language.
messages: $(VENV)/with-test
	$(BIN)/python -m tools.messages $(ARGS)

# After a change of dependencies: the versions and checksums that the installers fetch.
pins: $(VENV)/with-test
	$(BIN)/python tools/pin.py

# The kiosk's files to print and cut. With SIZES="lens=78 seats=4", they go in build/kiosk.
kiosk: $(VENV)/with-test
	$(BIN)/python -m hardware $(SIZES)

# The decks and fonts that training draws from: Debian or Ubuntu only.
material: $(VENV)/with-train
	$(if $(filter 0,$(shell id -u)),,sudo) apt-get install -y -qq \
		$$($(BIN)/python -c 'from training.material import PACKAGES; print(*PACKAGES)')
	$(BIN)/python -c 'from training.material import load_material as load; load(), load(held_out=True)'

train: material
	$(BIN)/python -m training $(ARGS)
	$(BIN)/python -m benchmarks.scorer --fit

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "The War table needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

.PRECIOUS: $(VENV)/with-%
$(VENV)/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --prefer-binary --disable-pip-version-check --editable '.[$*]'
	@touch $@
