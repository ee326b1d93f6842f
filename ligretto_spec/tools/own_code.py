"""Load users' bots and plugins, so that each is the file that was named, in worker processes too.

A folder's modules are imported under their own names unless one of those is taken, by the standard library, an
installed package or another folder. Then the folder becomes a package, in which its modules' imports look first.
"""

import builtins
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ligretto_spec.protocol.inputs import note_input
from ligretto_spec.spec.core.errors import InvalidInput, quoted


class Source(NamedTuple):
    """All that another process needs to load the same module under the same name."""

    folder: Path
    package: str
    """Empty if the folder needs none."""
    name: str
    """Of a file in the folder, or of a module."""


LOADED: dict[Source, ModuleType] = {}
_FOLDERS: dict[str, Path] = {}
"""The folder of each package."""


def import_own(name: str) -> ModuleType:
    """A user's Python file, or a module from the current folder or the installed packages."""
    path = Path(name)
    if _is_file(name) and not os.path.isfile(path):
        raise InvalidInput("there is no such file. Check the path.")
    folder, name = (path.parent.resolve(), path.name) if _is_file(name) else (Path.cwd().resolve(), name)
    _note_opened_files()
    try:
        load([source := Source(folder, _package_of(folder), name)])
    except (Exception, SystemExit) as error:  # it is the user's own code, and may raise anything
        raise InvalidInput(f"cannot be imported: {type(error).__name__}: {quoted(str(error), 300)}") from None
    return LOADED[source]


def load(sources: Iterable[Source]) -> None:
    """Import those that this process lacks. What they print goes to standard error."""
    for source in sources:
        if source in LOADED:
            continue
        if str(source.folder) not in sys.path:
            sys.path.append(str(source.folder))  # last, so that it hides nothing that we import later
        if source.package and source.package not in _FOLDERS:
            _add_package(source.package, source.folder)
        with redirect_stdout(sys.stderr):
            LOADED[source] = _load_file(source) if _is_file(source.name) else _load_module(source)


def _is_file(name: str) -> bool:
    return Path(name).suffix.lower() == ".py"


def _load_file(source: Source) -> ModuleType:
    path = source.folder / source.name
    # No file name holds a slash, so these names cannot be those of other files.
    name = f"{source.package}.{path.stem.replace('.', '/')}".lstrip(".")
    while name in sys.modules and getattr(sys.modules[name], "__file__", None) != str(path):
        name += "/"
    if name not in sys.modules:
        loader = (_Loader if source.package else SourceFileLoader)(name, str(path))
        spec = spec_from_loader(name, loader, is_package=False)
        assert spec
        sys.modules[name] = module_from_spec(spec)
        try:
            loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _load_module(source: Source) -> ModuleType:
    is_inside = source.package and _is_neighbour(source.folder, source.name)
    return import_module(f"{source.package}.{source.name}" if is_inside else source.name)


@cache
def _package_of(folder: Path) -> str:
    is_needed = any(_is_taken(name, folder) for name in _names_in(folder))
    return f"_own_code_{len(_FOLDERS)}" if is_needed else ""


@cache
def _names_in(folder: Path) -> frozenset[str]:
    """The modules and packages that could be imported from a folder."""
    names = {path.stem for path in folder.glob("*.[pP][yY]")} | {path.parent.name for path in folder.glob("*/*.py")}
    return frozenset(name for name in names if name.isidentifier() and not name.startswith("__"))


def _is_taken(name: str, folder: Path) -> bool:
    if not (spec := find_spec(name)):
        return False
    places = spec.submodule_search_locations or [spec.origin or ""]
    return any(not os.path.isabs(place) or Path(place).parent.resolve() != folder for place in places)


def _is_neighbour(folder: Path, module: str) -> bool:
    """Whether an import means something in the folder. A bot named random.py may well need the real `random`."""
    top = module.partition(".")[0]
    return top in _names_in(folder) and top not in sys.stdlib_module_names and top != "ligretto_spec"


def _add_package(package: str, folder: Path) -> None:
    if not _FOLDERS:
        sys.meta_path.insert(0, _Finder())
    spec = ModuleSpec(package, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[package], _FOLDERS[package] = module_from_spec(spec), folder


class _Finder:
    """Finds the modules of those packages as usual, and gives them our loader."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.partition(".")[0] in _FOLDERS else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    """Runs a module in which `import helpers` means the helpers.py of its own folder."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": partial(_import, self.name.partition(".")[0])}
        super().exec_module(module)


def _import(
    package: str,
    name: str,
    globals: Mapping[str, object] | None = None,
    locals: Mapping[str, object] | None = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    if level == 0 and _is_neighbour(_FOLDERS[package], name):
        globals, level = {"__package__": package}, 1
    return __import__(name, globals, locals, fromlist, level)


@cache
def _note_opened_files() -> None:
    """What a user's code reads, such as a bot's weights, is an input too."""

    def hook(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike) and arguments[1] == "r":
            note_input(arguments[0])

    sys.addaudithook(hook)
