# Each target makes its own virtual environment from pinned versions. It needs Python 3.11 or newer, and make.
PYTHON ?= python3

# To use an environment, depend on its stamp, such as $(DEV_ENV), and run its tools, such as $(DEV)/ruff.
RUN := .venv-run/bin
TEST := .venv-test/bin
DEV := .venv-dev/bin
RUN_ENV := .venv-run/.ready
TEST_ENV := .venv-test/.ready
DEV_ENV := .venv-dev/.ready
BENCH_ENV := .venv-bench/.ready

.PHONY: proofs score mutants bench coverage verify house-rules docs site serve demo test slow lint dev pins

# The example app needs node. Without it, the demo checks a score keeper in Python with the same bug.
DEMO_APP = $(if $(shell command -v node),node examples/javascript/adapter.js,$(RUN)/python examples/score_keeper.py)

# The recorded round has two illegal moves and the app has a bug, so both commands exit with 1.
demo: $(RUN_ENV)
	$(RUN)/ligretto-spec replay examples/records/round.json; test $$? -eq 1
	@echo
	$(RUN)/ligretto-spec check --failures build/failures -- $(DEMO_APP); test $$? -eq 1

test: $(TEST_ENV)
	$(TEST)/python -m pytest -q -n auto --maxprocesses 4

docs: $(TEST_ENV)
	$(TEST)/python -m sitegen

site: $(DEV_ENV)
	$(DEV)/python -m sitegen.playground
	$(DEV)/mkdocs build --strict

serve: $(DEV_ENV)
	$(DEV)/mkdocs serve

# The tests serve the site under a base path, so it is built for them even if this run has built it already.
slow: export SITE_URL = https://example.org/some/base/
slow: $(DEV_ENV)
	$(MAKE) site
	BUILT_SITE=site $(DEV)/python -m pytest -q -n auto --maxprocesses 4 -m "slow and not verify"

coverage: $(TEST_ENV)
	$(TEST)/coverage run --include='ligretto_spec/spec/*' --omit='*/core/*' -m pytest -q tests/spec tests/protocol tests/support
	$(TEST)/coverage report --fail-under=100 --show-missing --skip-covered

# MUTMUT="--max-children 1" keeps to one core. Some mutants grow a pile for ever, so memory is capped where it can be.
mutants: $(DEV_ENV)
	rm -rf mutants
	ulimit -v 1000000 2>/dev/null; $(DEV)/mutmut run $(MUTMUT)
	$(DEV)/python -m tests.mutation

verify: $(TEST_ENV) mutants
	$(TEST)/python -m pytest -q -n auto --maxprocesses 4 -m verify
	$(TEST)/python -m pytest -q -n auto --maxprocesses 4 --hypothesis-profile thorough tests/spec/*/test_invariants.py tests/support/ligretto/test_theorems.py tests/support/test_properties.py

# QUESTIONS=100000 compares the model with the oracle on ten times as many questions.
proofs: $(TEST_ENV)
	@command -v lake >/dev/null || { echo "make proofs needs lake, from Lean 4.33.0, on the PATH. Install elan, which fetches that version, or the package lean4=4.33.0 from conda-forge." >&2; exit 1; }
	cd proofs && lake build && lake env leanchecker Model Statements Proofs Protocol
	$(TEST)/python -m pytest -q -n auto --maxprocesses 4 -m proofs tests/proofs

lint: $(DEV_ENV)
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy --strict
	$(DEV)/lint-imports

# BENCH="--only serve" measures one kind of work. BENCH=--write puts the table into docs/speed.md.
bench: $(BENCH_ENV)
	.venv-bench/bin/python benchmarks/bench.py $(BENCH)

# SCORE="--half holdout --jobs 4" scores the checker on the mutants that it was not tuned to.
score: $(TEST_ENV)
	$(TEST)/python -m tests.score $(SCORE)

house-rules: $(DEV_ENV)
	$(DEV)/python benchmarks/house_rules.py

dev: $(DEV_ENV)

.PRECIOUS: .venv-%/.ready
.venv-%/.ready: requirements/%.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@

pins:
	uv pip compile --quiet --universal --no-header --python-version 3.11 pyproject.toml -o requirements/run.txt
	uv pip compile --quiet --universal --no-header --python-version 3.11 pyproject.toml --group test -c requirements/run.txt -o requirements/test.txt
	uv pip compile --quiet --universal --no-header --python-version 3.11 pyproject.toml --group dev -c requirements/test.txt -o requirements/dev.txt
	uv pip compile --quiet --universal --no-header --python-version 3.11 pyproject.toml --group bench -c requirements/run.txt -o requirements/bench.txt
