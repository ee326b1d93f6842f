"""Files for implementers, made by the commands that users run."""

from collections.abc import Sequence
from pathlib import Path

from ligretto_spec.core.game import AnyGame

from .markup import Page


def build(docs: Path, games: Sequence[AnyGame]) -> Page:
    """Write the files into `downloads/`, and give the page that lists them."""
    return Page(path="downloads.md", text="# Downloads\n")
