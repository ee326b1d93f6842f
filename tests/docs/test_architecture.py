"""The tour of the code names only files and definitions that exist."""

import re

from .page import ROOT

FOLDERS = (ROOT, ROOT / "ligretto_spec", ROOT / "ligretto_spec/conformance")


def exists(path, name):
    found = [folder / path for folder in FOLDERS if (folder / path).exists()]
    definition = re.compile(rf"^(def |class )?{name}\b", re.MULTILINE)
    return any(not name or definition.search(each.read_text(encoding="utf-8")) for each in found)


def test_every_path_in_the_architecture_exists():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w./]*(?:/|\.py|\.toml))(?:::(\w+))?`", page)
    assert ("spec/ligretto/centre.py", "misfit") in named
    assert [(path, name) for path, name in named if "GAME" not in path and not exists(path, name)] == []
