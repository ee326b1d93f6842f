"""A check takes seconds, so most long lists of cases are run only in part."""

import pytest

QUICK = 0.15


def some(cases, quick=(), slow=()):
    """A few cases in `make test`, a few more in CI, and the rest in `make verify`."""
    marks = dict.fromkeys(slow, pytest.mark.slow) | dict.fromkeys(quick, ())
    return [pytest.param(case, marks=marks.get(case, pytest.mark.verify)) for case in cases]
