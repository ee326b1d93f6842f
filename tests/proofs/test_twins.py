"""Each definition and theorem on the pages has a twin in Lean, or is marked as unproved. This needs no Lean."""

# ruff: noqa: RUF001

import re

import pytest

from tests.conftest import ROOT
from tests.docs.page import blocks

from .project import PROOFS

SEMANTICS = (ROOT / "docs/formal/ligretto.md").read_text(encoding="utf-8")
THEOREMS = (ROOT / "docs/theorems.md").read_text(encoding="utf-8")
MODEL = "\n".join(path.read_text(encoding="utf-8") for path in sorted(PROOFS.glob("Model/*.lean")))
INFERENCE = (PROOFS / "Proofs/Inference.lean").read_text(encoding="utf-8")
STATEMENTS = (PROOFS / "Statements.lean").read_text(encoding="utf-8").partition("\nnamespace Statement\n")[2]


def in_lean(name):
    """`why-not` is `whyNot`, and `Play-Open` is `PlayOpen`."""
    return re.sub(r"-(.)", lambda match: match[1].upper(), name)


def definitions_without_a_twin(page):
    """A block of the page defines the name on its first line, or is the inference rule that its bar names."""
    declared = re.findall(r"(?m)^(?:def|abbrev|structure|inductive) (\w+) ?(?![\w.])", MODEL)
    declared += re.findall(r"(?m)^theorem ([A-Z]\w+) ", INFERENCE)
    texts = [block.text for block in blocks(page) if block.language == "text"]
    names = [(re.search(r"(?m)^─+ ([\w-]+)", text) or re.match(r"([\w-]+)", text))[1] for text in texts]
    assert names
    return [name for name in names if in_lean(name) not in declared]


def claims(text):
    return re.findall(r"(?m)^def \w+ : Prop :=\n(?:  .*\n)+", text)


def wrongly_marked_theorems(page):
    """Each section has a numbered row, which says `unproved` exactly when the section quotes no statement."""
    intro, *sections = re.split(r"(?m)^## ", page)
    wrong = []
    for number, section in enumerate(sections, start=1):
        heading, quoted = section.partition("\n")[0], claims(section)
        row = re.search(rf"(?m)^\| {number} \| \[{re.escape(heading)}\]\(.*?\) \| (.*?) \|", intro)
        if not row or (row[1] == "unproved") == bool(quoted) or not set(quoted) <= set(claims(STATEMENTS)):
            wrong.append(heading)
    return wrong


def test_each_definition_has_a_twin():
    assert definitions_without_a_twin(SEMANTICS) == []


def test_each_theorem_quotes_its_statements_or_is_marked_as_unproved():
    assert wrongly_marked_theorems(THEOREMS) == []


def test_each_statement_is_on_the_page_once():
    assert sorted(claims(THEOREMS)) == sorted(claims(STATEMENTS))
    assert len(claims(STATEMENTS)) == STATEMENTS.count("\ndef ")


def test_each_theorem_names_the_files_with_its_proofs():
    homes = {
        name: path.relative_to(ROOT).as_posix()
        for path in PROOFS.glob("Proofs/*.lean")
        for name in re.findall(r"(?m)^theorem \w+ : Statement\.(\w+) ", path.read_text(encoding="utf-8"))
    }
    for section in re.split(r"(?m)^## ", THEOREMS):
        named = set(re.findall(r"proofs/Proofs/\w+\.lean", section))
        assert named == {homes[claim.split()[1]] for claim in claims(section)}


def test_each_law_that_check_policy_tests_has_a_twin():
    """Lean's types already make every function pure, and every score a whole number."""
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("ligretto_spec/testing/*.py"))
    laws = set(re.findall(r'_require\(.*?, "([a-z-]+)", f?"', source))
    declared = re.findall(r"(?m)^def (\w+) ", (PROOFS / "Statements.lean").read_text(encoding="utf-8"))
    assert {law for law in laws if in_lean(law.capitalize()) not in declared} == {"pure", "whole-numbers"}


def test_every_file_is_built():
    """Lake builds only what is imported, so a file that nothing imports would escape the audit."""
    paths = [*PROOFS.glob("*.lean"), *PROOFS.glob("[A-Z]*/**/*.lean")]
    modules = {".".join(path.relative_to(PROOFS).with_suffix("").parts) for path in paths}
    imported = {name for path in paths for name in re.findall(r"(?m)^import (\S+)", path.read_text(encoding="utf-8"))}
    assert modules - imported == {"Audit"}


def test_a_new_definition_or_inference_rule_is_noticed():
    added = "```text\nsneak-look(σ)  [setup.hand]\n```\n```text\n¬over\n──────── Play-Twice [play.optional]\n```\n"
    assert definitions_without_a_twin(SEMANTICS + added) == ["sneak-look", "Play-Twice"]


@pytest.mark.parametrize(
    ("old", "new", "heading"),
    [
        ("| unproved |", "| proved |", "Renaming"),
        ("Lawful R → valid R σ → m.atTable σ → valid", "valid", "Preservation"),
        ("## Frozen\n", "## Thawed\n", "Thawed"),
    ],
    ids=["a false mark", "a stronger claim", "a theorem with no row"],
)
def test_a_page_that_claims_too_much_is_noticed(old, new, heading):
    assert wrongly_marked_theorems(THEOREMS.replace(old, new)) == [heading]
