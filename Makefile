# Each target sets up what it needs: the compiled build in .venv, plain Python in .venv-plain.
PYTHON ?= python3
DISPLAY_PACKAGES := xvfb xauth xdotool libfontconfig1 libfreetype6 libgl1 libglu1-mesa libgl1-mesa-dri \
	fonts-dejavu-core
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# Named after a checksum of the source, so that a file edited, added or removed installs it afresh.
INSTALLED := .venv/installed-$(firstword $(shell find pyproject.toml setup.py lolo puzzles sprites \
	-name __pycache__ -prune -o -type f -exec cksum {} + | sort | cksum))

# A copy of all but the source. Run from there, no process can import the source in place of the build.
STAGE := .venv/stage
STAGED := $(filter-out lolo build dist %.egg-info,$(wildcard *))

.PHONY: play test test-compiled test-plain lint bench stage display
.PRECIOUS: %/bin/python

play: $(INSTALLED)
	.venv/bin/lolo $(ARGS)

test: test-compiled test-plain

test-compiled: stage display
	cd $(STAGE) && LOLO_EXPECT_BUILD=$(if $(CI),compiled,installed) ../bin/pytest -n auto $(ARGS)

test-plain: .venv-plain/tools
	LOLO_EXPECT_BUILD=plain .venv-plain/bin/pytest -n auto --ignore tests/ui $(ARGS)

lint: .venv-plain/tools
	.venv-plain/bin/ruff check .
	.venv-plain/bin/ruff format --check .
	.venv-plain/bin/mypy --strict lolo benchmarks tools
	.venv-plain/bin/lint-imports

bench: stage display
	cd $(STAGE) && ../bin/python -m benchmarks $(ARGS)

stage: $(INSTALLED) .venv/tools
	@rm -rf $(STAGE) && mkdir $(STAGE) && cp -R $(STAGED) $(STAGE)
	@find $(STAGE) -name __pycache__ -prune -exec rm -rf {} +

display:
ifneq ($(shell command -v dpkg),)
	@dpkg -s $(DISPLAY_PACKAGES) >/dev/null 2>&1 || \
		{ $(SUDO) apt-get update && $(SUDO) apt-get install -y $(DISPLAY_PACKAGES); }
else
	@command -v Xvfb >/dev/null && command -v xdotool >/dev/null || \
		{ echo "The window tests need Xvfb, xdotool and Mesa: install them, then try again."; exit 1; }
endif

%/bin/python:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and \
		'Lolo needs Python 3.11 or newer: name one, as in make play PYTHON=python3.12')"
	$(PYTHON) -m venv $* || { rm -rf $*; exit 1; }

$(INSTALLED): | .venv/bin/python
	@echo "Installing Lolo and compiling its rules; this takes a minute or two."
	@rm -f .venv/installed-*
	.venv/bin/python -m pip install --quiet --disable-pip-version-check .
	@touch $@

# Installing ".[dev]" would compile a second time.
.venv/tools: pyproject.toml | $(INSTALLED)
	.venv/bin/python -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; \
		print(*project['optional-dependencies']['dev'], sep='\n')" > .venv/tools.txt
	.venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement .venv/tools.txt
	@touch $@

.venv-plain/tools: pyproject.toml | .venv-plain/bin/python
	.venv-plain/bin/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@
