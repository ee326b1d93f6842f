import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from ligretto_spec.protocol import registry
from tests.conftest import ROOT

PURE = ["ligretto_spec.spec.core", *(f"ligretto_spec.spec.{name}" for name in registry.GAMES)]


def imported(path):
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", PURE)
def test_core_and_each_engine_need_only_the_standard_library(package):
    names = {name for path in ROOT.joinpath(*package.split(".")).rglob("*.py") for name in imported(path)}
    others = {name for name in names if not name.startswith((f"{package}.", "ligretto_spec.spec.core."))}
    assert others
    assert {name for name in others if name.partition(".")[0] not in sys.stdlib_module_names} == set()


def test_importing_the_package_loads_no_tool():
    code = "import sys, ligretto_spec; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    assert "ligretto_spec.protocol.oracle" in loaded
    assert not {"rich", "cyclopts", "hypothesis", "ligretto_spec.tools", "ligretto_spec.cli"} & set(loaded)


@pytest.mark.parametrize(("flags", "unneeded"), [([], {"cyclopts"}), (["--json"], {"cyclopts", "rich"})])
def test_a_plain_ask_loads_no_parser_of_flags(flags, unneeded):
    code = "import sys; from ligretto_spec.cli.app import run; run(sys.argv[1:]); print(*sys.modules)"
    arguments = [sys.executable, "-c", code, "ask", '{"op":"fits","card":"G5","top":"G4"}', *flags]
    loaded = subprocess.run(arguments, check=True, capture_output=True, text=True).stdout.split()
    assert "ligretto_spec.cli.asking" in loaded
    assert not unneeded & set(loaded)
