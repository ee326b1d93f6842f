import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

from tests.conftest import ROOT

MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted((ROOT / "ligretto_spec").rglob("*.py"))
}


def imported(path):
    """The modules that a file imports anywhere, for types and inside functions too."""
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                submodule = f"{module}.{alias.name}"
                yield submodule if submodule in MODULES else module


def test_there_is_no_import_cycle():
    imports = {name: sorted(set(imported(path)) & set(MODULES)) for name, path in MODULES.items()}
    assert "ligretto_spec.protocol.registry" in imports["ligretto_spec.protocol.oracle"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_the_specification_imports_only_the_standard_library_and_itself():
    names = {name for path in (ROOT / "ligretto_spec/spec").rglob("*.py") for name in imported(path)}
    others = {name for name in names if not f"{name}.".startswith("ligretto_spec.spec.")}
    assert others
    assert {name for name in others if name.partition(".")[0] not in sys.stdlib_module_names} == set()


def test_importing_the_package_loads_no_tool():
    code = "import sys, ligretto_spec; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    assert "ligretto_spec.protocol.oracle" in loaded
    assert not {"rich", "cyclopts", "hypothesis", "ligretto_spec.tools", "ligretto_spec.cli"} & set(loaded)
