"""The Lean project, and scratch copies of it in which to plant a fault."""

import json
import shutil
import subprocess

from tests.conftest import ROOT

PROOFS = ROOT / "proofs"
PROGRAM = ".lake/build/bin/model"


def copy_with(folder, file, old, new):
    """Copy the project with one change. The copy keeps what is built, so Lake rebuilds only what the change touches."""
    copy = shutil.copytree(PROOFS, folder / "proofs")
    text = (copy / file).read_text(encoding="utf-8")
    assert text.count(old) == 1
    (copy / file).write_text(text.replace(old, new), encoding="utf-8")
    return copy


def lake(project, *arguments):
    return subprocess.run(["lake", *arguments], cwd=project, capture_output=True, encoding="utf-8", check=False)


def ask(project, questions):
    """Return the answers of the project's compiled model."""
    lines = "".join(json.dumps(question) + "\n" for question in questions)
    done = subprocess.run([project / PROGRAM], input=lines, capture_output=True, encoding="utf-8", check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]
