"""`ligretto-spec adapter`."""

import re
import sys
from pathlib import Path
from string import Template
from typing import Annotated, NamedTuple

from cyclopts import Parameter

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.values import choose
from ligretto_spec.spec.core.errors import InvalidInput

_FOLDER = Path(__file__).parent.parent / "conformance" / "templates"
_TWO_WAYS = re.compile(r"^(?=%l)(?:%load\n(?P<load>.*?))?(?:%live\n(?P<live>.*?))?%end\n", re.DOTALL | re.MULTILINE)
"""The lines of a template that differ between an adapter that loads positions and one that plays live."""


class Language(NamedTuple):
    """How a template is saved, commented and run."""

    file: str
    comment: str
    run: str
    build: str = ""


LANGUAGES = {
    "python": Language("adapter.py", "#", "python adapter.py"),
    "javascript": Language("adapter.js", "//", "node adapter.js"),
    "java": Language("Adapter.java", "//", "java Adapter.java"),
    "rust": Language("adapter.rs", "//", "./adapter", build="rustc adapter.rs"),
}


def languages_of(game: str, *, live: bool = False) -> list[str]:
    """The languages in which a game has a template."""
    paths = {name: _FOLDER / game / f"{language.file}.txt" for name, language in LANGUAGES.items()}
    return [name for name, path in paths.items() if path.is_file() and (not live or b"%live" in path.read_bytes())]


def template(language: str, game: str, *, live: bool = False) -> str:
    """A whole template: the guide as a comment, the game's adapter and sample engine, and the language's main loop."""
    language = choose(language, LANGUAGES, "a language with a template", "languages")
    game = choose(game, registry.GAMES, "a game", "games")
    if language not in languages_of(game, live=live):
        found = {name: languages_of(name, live=live) for name in registry.GAMES}
        choices = "; ".join(f"{name}: {', '.join(languages)}" for name, languages in found.items() if languages)
        raise InvalidInput(
            f"{game} has no {'live ' if live else ''}{language} template. Start from one of these. {choices}."
        )
    file, comment, run, build = LANGUAGES[language]
    guide = Template(_read("guide")).substitute(
        commands=f"{build}\n    ligretto-spec check -- {run}".lstrip(),
        preset=registry.game_named(game).preset,
        shapes=_read(f"{game}/shapes"),
    )
    header = "\n".join(f"{comment} {line}".rstrip() for line in _one_way(guide, live).splitlines())
    return "\n\n".join([header, _one_way(_read(f"{game}/{file}"), live), _read(f"loop{Path(file).suffix}")]) + "\n"


def _one_way(text: str, live: bool) -> str:
    return _TWO_WAYS.sub(lambda part: part["live" if live else "load"] or "", text)


def _read(name: str) -> str:
    return (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").rstrip()


def adapter(language: str, /, *, game: str = "ligretto", live: Annotated[bool, Parameter(negative="")] = False) -> int:
    """Print a working adapter with a small sample engine. Replace that engine with yours to connect it to `check`.

    ```
    ligretto-spec adapter javascript > adapter.js
    ligretto-spec check -- node adapter.js
    ligretto-spec adapter python --live > adapter.py
    ligretto-spec adapter python --game idiot > adapter.py
    ```

    Args:
        language: python, javascript, java or rust.
        game: ligretto, or idiot for python and javascript.
        live: Play on your engine's own deal, so that it need not load positions. For python and javascript.
    """
    sys.stdout.write(template(language, game, live=live))
    return 0
