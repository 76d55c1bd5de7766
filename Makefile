# Each target sets up what it needs: the compiled build in .venv, plain Python in .venv-plain.
PYTHON ?= python3
DISPLAY_PACKAGES := xvfb xauth xdotool libfontconfig1 libfreetype6 libgl1 libglu1-mesa libgl1-mesa-dri \
	fonts-dejavu-core x11-xkb-utils
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# Stamps are named after a checksum of the source, so that a file edited, added or removed builds it afresh.
checksum = $(firstword $(shell find $1 -name __pycache__ -prune -o -type f -exec cksum {} + | sort | cksum))
SOURCE := pyproject.toml setup.py lolo puzzles sprites tools/dist/zig.py
INSTALLED := .venv/installed-$(call checksum,$(SOURCE))
ARCHIVED := .venv-dist/archived-$(call checksum,$(SOURCE) README.md tools/dist/wheels.py)

# The Python of the wheels and the zip. Debian 12's Wine cannot run a later one.
DIST_PYTHON := python=3.11
DIST_TOOLS := auditwheel build patchelf uv ziglang==0.14.1
# Ctrl-C's signal lets a step that overruns end what it has started.
IN_DIST := PATH="$(CURDIR)/.venv-dist/bin:$$PATH" timeout --foreground --signal=INT --kill-after=60 1500

# Installs the Debian packages $1, or on another system looks for the programs $2.
ifneq ($(shell command -v dpkg),)
install = for package in $1; do dpkg-query -W -f '$${db:Status-Status}' $$package 2>/dev/null | grep -qx installed || \
	{ $(SUDO) apt-get update && $(SUDO) apt-get install -y --no-install-recommends $1; exit; }; done
else
install = for program in $2; do command -v $$program >/dev/null || \
	{ echo "These tests need $$program: install it, then try again."; exit 1; }; done
endif

# A copy of all but the source. Run from there, no process can import the source in place of the build.
STAGE := .venv/stage
STAGED := $(filter-out lolo build dist %.egg-info,$(wildcard *))

.PHONY: play test test-compiled test-plain lint bench stage display
.PHONY: dist test-dist test-windows test-windows-wheel test-windows-zip lint-workflow wine micromamba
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
	@mkdir $(STAGE)/lolo && cp -R lolo/packs $(STAGE)/lolo  # replays name these by path
	@find $(STAGE) -name __pycache__ -prune -exec rm -rf {} +

display:
	@$(call install,$(DISPLAY_PACKAGES),Xvfb xdotool setxkbmap)

%/bin/python:
	@$(PYTHON) tools/dist/check_python.py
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

# What a release hands out, built on Linux for x86-64. docs/installing.md describes these targets.

dist: .venv-dist/linux-wheel .venv-dist/windows-zip

test-dist: .venv-dist/linux-wheel
	$(IN_DIST) pytest tests/dist/test_linux_wheel.py $(ARGS)

test-windows: test-windows-wheel test-windows-zip

# Wine is slow to open windows, so the screens' tests run only if ARGS names them.
SCREEN_TESTS := $(filter-out %/platform %/toolkit,$(wildcard tests/ui/*))
test-windows-wheel: .venv-dist/windows-wheel wine
	$(IN_DIST) python -m tools.dist.wine_tests $(or $(ARGS),$(SCREEN_TESTS:%=--ignore=%))

test-windows-zip: .venv-dist/windows-zip wine
	$(IN_DIST) pytest tests/dist/test_windows_zip.py

lint-workflow: .venv-dist/tools
	$(IN_DIST) actionlint .github/workflows/*.yml

wine: display
	@$(call install,wine wine64,wine)

micromamba:
	@command -v micromamba >/dev/null || { echo "This needs micromamba, which fetches a Python for Windows." \
		"Install it as Mamba's manual says, or with 'brew install micromamba' or" \
		"'conda install -c conda-forge micromamba', then try again."; exit 1; }

.venv-dist/created: | micromamba
	rm -rf .venv-dist
	micromamba create --yes --quiet --prefix "$(CURDIR)/.venv-dist" --channel conda-forge $(DIST_PYTHON) pip actionlint
	@touch $@

.venv-windows/created: | micromamba
	rm -rf .venv-windows
	micromamba create --yes --quiet --prefix "$(CURDIR)/.venv-windows" --channel conda-forge --platform win-64 $(DIST_PYTHON)
	@touch $@

.venv-dist/tools: pyproject.toml .venv-dist/created
	LOLO_PLAIN=1 $(IN_DIST) python -m pip install --quiet --disable-pip-version-check --editable . pytest $(DIST_TOOLS)
	@touch $@

$(ARCHIVED): | .venv-dist/tools
	rm -rf dist .venv-dist/archived-*
	LOLO_PLAIN=1 $(IN_DIST) python -m build --quiet --sdist
	@touch $@

.venv-dist/linux-wheel: $(ARCHIVED)
	$(IN_DIST) python -m tools.dist.wheels linux
	@touch $@

.venv-dist/windows-wheel: $(ARCHIVED) .venv-windows/created
	$(IN_DIST) python -m tools.dist.wheels windows
	@touch $@

.venv-dist/windows-zip: .venv-dist/windows-wheel $(wildcard tools/dist/*.py tools/dist/*.c)
	$(IN_DIST) python -m tools.dist.windows_zip
	@touch $@
