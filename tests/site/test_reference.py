"""The Python reference against the package itself, as a program sees it."""

import dataclasses
import inspect
import re
from importlib import import_module

import pytest

from sitegen.markup import DOCS

MODULES = ["ligretto_spec", *(f"ligretto_spec.{name}" for name in ("idiot", "dice", "stress", "testing"))]


@pytest.fixture(scope="module")
def entries():
    text = "".join(path.read_text(encoding="utf-8") for path in DOCS.glob("reference/*.md"))
    return dict(re.findall(r'<a id="([\w.]+)"></a>\n\n## .*?\n(.*?)(?=\n<|\n## |\Z)', text, re.DOTALL))


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_is_explained_with_its_arguments_and_fields(module, entries):
    for name in import_module(module).__all__:
        value, entry = getattr(import_module(module), name), entries[f"{module}.{name}"]
        assert re.search(r"^[\w`].*\.$", entry, re.MULTILINE), name
        if inspect.isfunction(value):
            assert [each for each in inspect.signature(value).parameters if f"{each}: " not in entry] == [], name
        if dataclasses.is_dataclass(value):
            fields = {field.name for field in dataclasses.fields(value) if not field.name.startswith("_")}
            assert fields <= set(re.findall(r"^- `(\w+): .*`<br>\S", entry, re.MULTILINE)), name


def test_an_inherited_member_shows_the_types_of_its_game(entries):
    assert "`position: Position`" in entries["ligretto_spec.Ruling"]
    assert "`ruling: Ruling | None" in entries["ligretto_spec.idiot.Match"]
    assert "`next_round(seed: int)" in entries["ligretto_spec.Match"]
    assert "`ruling`<br>" in entries["ligretto_spec.IllegalMove"]
