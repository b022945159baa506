# Needs only Python 3.11 or newer. uv is installed into .tools, and the project into .venv.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
ARCH ?= $(shell uname -m)
KERNEL := analysis/scan/kernel/libscan-$(shell uname -m).so

.PHONY: demo test test-quick lint test-long test-real test-firefox test-postgresql test-torchrun test-aarch64 fuzz-kernel wheel wheelhouse collector setup

demo: setup
	@$(BIN)/loganalyzer demo

# The tests start hundreds of processes, which would each compile the source where bytecode is not written.
test: setup
	@$(BIN)/python -m compileall -q app agents knowledge analysis log_fixtures
	$(BIN)/pytest -q -n auto --dist worksteal

# Bytecode is always written, since compiling the source and the tests again would slow every run.
test-quick: setup
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal --quick

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-long: setup
	$(BIN)/pytest -q -m long

# Playwright 1.65 and later send a WebDriver BiDi command that Firefox 153 ESR does not know.
test-firefox: setup
	$(UV) run --quiet --no-sync --with 'playwright==1.63.*' python -m pytest -q --firefox tests/app/web

test-postgresql: setup
	$(BIN)/pytest -q --postgresql tests/app/api tests/app/hooks tests/app/incidents tests/app/jobs tests/app/web

# Needs root, Debian and micromamba. The schedulers and log stores see no network but their own loopback.
test-real: setup
	.ci/schedulers slurmdbd mariadb-server-core
	.ci/log-stores
	CI=true scripts/isolated $(BIN)/pytest -q -m 'long or not long' tests/real_parts tests/app/log_stores

# Set LOGANALYZER_TORCH_PYTHON to an interpreter that has PyTorch.
test-torchrun: setup
	$(BIN)/pytest -q -m torchrun

# Needs Debian with qemu-user-static.
test-aarch64: setup
	scripts/test-aarch64

# Needs gcc. Each property of the kernel is tried on new random input for so many seconds.
FUZZ_SECONDS ?= 60
fuzz-kernel: setup
	FUZZ_SECONDS=$(FUZZ_SECONDS) scripts/fuzz-kernel

wheel: $(UV)
	KERNEL_ARCH=$(ARCH) $(UV) build --wheel

# For a host without network; see docs/deployment.md.
PYTHONS ?= 3.11 3.12 3.13
wheelhouse: $(UV)
	@scripts/wheelhouse "$(ARCH)" "$(PYTHONS)"

# One executable for compute nodes; see docs/collection.md. Needs micromamba.
collector: setup
	@$(BIN)/python scripts/collector/build.py "$(ARCH)" $(UV)

setup: .venv/.synced

# Installing the project builds the scan's kernel in place.
$(KERNEL):
.venv/.synced: pyproject.toml uv.lock $(KERNEL) $(wildcard analysis/scan/kernel/*.[ch]) | $(UV)
	$(UV) sync --quiet --frozen --all-extras --reinstall-package loganalyzer \
		--python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"
	@touch $@

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check 'uv>=0.9'
