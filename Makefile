# `make play` and `make test` set up everything that they need, in .venv and .venv-plain.
PYTHON ?= python3
SOURCES := pyproject.toml setup.py $(shell find lolo puzzles sprites -name __pycache__ -prune -o -print)
TYPED := lolo benchmarks tools
DISPLAY_PACKAGES := xvfb xauth xdotool libfontconfig1 libgl1 libglu1-mesa libgl1-mesa-dri fonts-dejavu-core
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: play test lint bench display

play: .venv/installed
	.venv/bin/lolo $(ARGS)

# Everything against the compiled build, then all that needs no window against plain Python.
test: .venv/installed .venv/tools .venv-plain/tools display
	.venv/bin/pytest -n auto
	.venv-plain/bin/pytest -n auto --ignore tests/ui

lint: .venv-plain/tools
	.venv-plain/bin/ruff check .
	.venv-plain/bin/ruff format --check .
	.venv-plain/bin/mypy --strict $(TYPED)
	.venv-plain/bin/lint-imports

# Run from another folder, so that `lolo` is the compiled build and not the source beside it.
bench: .venv/installed .venv/tools display
	ln -sfn ../benchmarks .venv/benchmarks
	cd .venv && xvfb-run -a -s "-screen 0 1280x720x24" bin/python -m benchmarks $(ARGS)

display:
ifneq ($(shell command -v dpkg),)
	@dpkg -s $(DISPLAY_PACKAGES) >/dev/null 2>&1 || \
		{ $(SUDO) apt-get update && $(SUDO) apt-get install -y $(DISPLAY_PACKAGES); }
else
	@command -v Xvfb >/dev/null && command -v xdotool >/dev/null || \
		{ echo "The window tests need Xvfb, xdotool and Mesa: install them, then try again."; exit 1; }
endif

%/bin/python:
	$(PYTHON) -m venv $*

.venv/installed: $(SOURCES) | .venv/bin/python
	@echo "Installing Lolo and compiling its rules; this takes a minute or so."
	rm -rf build
	.venv/bin/python -m pip install --quiet .
	touch $@

.venv/tools: pyproject.toml | .venv/installed
	.venv/bin/python -m pip install --quiet $(shell $(PYTHON) -c "import tomllib; \
		print(*map(repr, tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['dev']))")
	touch $@

.venv-plain/tools: pyproject.toml | .venv-plain/bin/python
	.venv-plain/bin/python -m pip install --quiet --editable ".[dev]"
	touch $@

.PRECIOUS: %/bin/python
