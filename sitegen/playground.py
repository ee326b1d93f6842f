"""Put what the playground runs into the site: Pyodide, the package's libraries, and the package itself.

`python -m sitegen.playground` fetches the first two. It is the only step that needs npm or the network.
"""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import ligretto_spec
from ligretto_spec.protocol import registry

_HERE = Path(__file__).parent
_CACHE = _HERE.parent / "build" / "playground"
_PINS = _HERE.parent / "requirements" / "run.txt"
_NPM_FILES = (_HERE / "package.json", _HERE / "package-lock.json")
_FROM_NPM = (
    "idiomorph/dist/idiomorph.esm.js",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json",
    "pyodide/python_stdlib.zip",
)
_LIBRARIES = ("pydantic", "tomli-w")
# The Python inside the Pyodide of package.json.
_TARGET = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


def fetch() -> None:
    """Download Pyodide and the libraries, unless that was done for these pins. The folder is never left half full."""
    if is_fetched():
        return
    _CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_CACHE) as scratch:
        (fresh := Path(scratch) / "fetched").mkdir()
        _install_modules(fresh)
        _download_wheels(fresh)
        fresh.rename(_fetched())


def is_fetched() -> bool:
    """Whether `build` has what it needs."""
    return _fetched().is_dir()


def build(docs: Path) -> None:
    """Fill `playground/runtime` in a folder of pages."""
    runtime = docs / "playground" / "runtime"
    runtime.mkdir(parents=True, exist_ok=True)
    for name in _FROM_NPM:
        shutil.copyfile(_fetched() / "node_modules" / name, runtime / Path(name).name)
    _write_archive(runtime / "libraries.zip", _library_files(_fetched()))
    _write_archive(runtime / "package.zip", _package_files())


def _fetched() -> Path:
    pins = (_LIBRARIES, _TARGET, [path.read_bytes() for path in (*_NPM_FILES, _PINS)])
    return _CACHE / hashlib.sha256(repr(pins).encode()).hexdigest()[:12]


def _install_modules(folder: Path) -> None:
    if not (npm := shutil.which("npm")):
        raise SystemExit("The playground is built with npm, which is not on the PATH. Install Node.js 18 or newer.")
    for path in _NPM_FILES:
        shutil.copy(path, folder)
    _run([npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], folder)


def _download_wheels(folder: Path) -> None:
    download = [sys.executable, "-m", "pip", "download", "--only-binary", ":all:", "--dest", "."]
    _run([*download, *_TARGET, "--constraint", str(_PINS.resolve()), *_LIBRARIES], folder)


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"The playground's files could not be fetched.\n$ {' '.join(command)}\n{done.stderr}")


def _library_files(wheels: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(wheels.glob("*.whl")):
        with ZipFile(path) as wheel:
            yield from ((entry.filename, wheel.read(entry)) for entry in wheel.infolist() if not entry.is_dir())


def _package_files() -> Iterator[tuple[str, bytes]]:
    package = Path(ligretto_spec.__file__).parent
    for path in sorted(package.rglob("*")):
        if path.suffix in (".py", ".toml") and path.parent.name != "_variants":
            yield path.relative_to(package.parent).as_posix(), path.read_bytes()
    for path in registry.preset_files().values():
        yield f"{package.name}/_variants/{path.name}", path.read_bytes()


def _write_archive(path: Path, files: Iterator[tuple[str, bytes]]) -> None:
    """The entries carry no time, so that the same files give the same bytes."""
    with ZipFile(path, "w") as archive:
        for name, content in files:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


if __name__ == "__main__":
    fetch()
