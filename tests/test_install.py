"""`pip install` gives a package that works far from this checkout."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.docs.page import blocks

pytestmark = pytest.mark.slow
NEEDED = ("ligretto_spec", "variants", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def run(*words, cwd):
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_has_all_that_it_needs(tmp_path, source):
    checkout, programs = tmp_path / "checkout", tmp_path / "venv/bin"
    checkout.mkdir()
    for name in NEEDED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, checkout / name)
    expected = files_in(checkout / "ligretto_spec"), files_in(checkout / "variants")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    if source == "wheel":
        run(programs / "pip", "wheel", "--no-deps", checkout, cwd=tmp_path)
        (target,) = tmp_path.glob("*.whl")
    else:
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", *words, cwd=checkout)
        target = f"git+{checkout.as_uri()}"
    run(programs / "pip", "install", "--no-compile", "-c", ROOT / "requirements/run.txt", target, cwd=tmp_path)
    shutil.rmtree(checkout)

    (package,) = tmp_path.glob("venv/lib/*/site-packages/ligretto_spec")
    assert {"py.typed", "rules.toml", "adapter.js.txt"} <= {path.name for path in expected[0]}
    assert expected[0] <= files_in(package)
    assert expected[1] == files_in(package / "_variants")
    command = programs / "ligretto-spec"
    assert len(json.loads(run(command, "rules", "--json", cwd=tmp_path))["presets"]) == len(expected[1])
    assert "\nExample " in run(command, "explain", "misplay.penalty", "--rules", "ligretto-fr", cwd=tmp_path)
    asked = '{"op":"fits","card":"G5","top":"G4"}'
    assert run(programs / "python", "-m", "ligretto_spec", "ask", asked, "--json", cwd=tmp_path) == '{"fits": true}\n'


def test_the_readme_s_commands_set_up_a_clone_without_make(tmp_path):
    for name in (*NEEDED, "requirements"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, tmp_path / name)
    (block,) = (each for each in blocks((ROOT / "README.md").read_text(encoding="utf-8")) if "-m venv" in each.text)
    for line in block.text.splitlines():
        program, *words = line.split()
        run(sys.executable if program == "python" else program, *words, cwd=tmp_path)
    assert "ligretto-fr" in run(".venv/bin/ligretto-spec", "rules", cwd=tmp_path)
    assert run(".venv/bin/pytest", "--version", cwd=tmp_path).startswith("pytest")
