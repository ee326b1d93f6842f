# Each target makes its own virtual environment from pinned versions. It needs Python 3.11 or newer, and make.
PYTHON ?= python3

.PHONY: pins

pins:
	uv pip compile --quiet --universal --no-header --python-version 3.11 pyproject.toml -o requirements/run.txt
	uv pip compile --quiet --universal --no-header --python-version 3.11 pyproject.toml --group test -c requirements/run.txt -o requirements/test.txt
	uv pip compile --quiet --universal --no-header --python-version 3.11 pyproject.toml --group dev -c requirements/test.txt -o requirements/dev.txt
