import os
import shutil

import pytest

from .page import ROOT, is_slow, needs_node
from .runner import problems


def pages():
    for path in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]:
        slow = is_slow(path.read_text(encoding="utf-8"))
        yield pytest.param(path, id=path.relative_to(ROOT).as_posix(), marks=[pytest.mark.slow] if slow else [])


@pytest.mark.parametrize("path", list(pages()))
def test_every_example_does_what_the_page_says(path):
    markdown = path.read_text(encoding="utf-8")
    if needs_node(markdown) and not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("this page needs node")
    if found := problems(markdown):
        pytest.fail("\n\n".join(found), pytrace=False)
