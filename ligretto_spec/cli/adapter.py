"""`ligretto-spec adapter`."""

import sys
from pathlib import Path
from string import Template
from typing import NamedTuple

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.values import choose
from ligretto_spec.spec.core.errors import InvalidInput

_FOLDER = Path(__file__).parent.parent / "conformance" / "templates"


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


def languages_of(game: str) -> list[str]:
    """The languages in which a game has a template."""
    return [name for name, language in LANGUAGES.items() if (_FOLDER / game / f"{language.file}.txt").is_file()]


def template(language: str, game: str) -> str:
    """A whole template: the guide as a comment, the game's adapter and sample engine, and the language's main loop."""
    language = choose(language, LANGUAGES, "a language with a template", "languages")
    game = choose(game, registry.GAMES, "a game", "games")
    if language not in languages_of(game):
        choices = "; ".join(f"{name}: {', '.join(found)}" for name in registry.GAMES if (found := languages_of(name)))
        raise InvalidInput(f"{game} has no {language} template. Start from one of these. {choices}.")
    file, comment, run, build = LANGUAGES[language]
    guide = Template(_read("guide")).substitute(
        commands=f"{build}\n    ligretto-spec check -- {run}".lstrip(),
        preset=registry.game_named(game).preset,
        shapes=_read(f"{game}/shapes"),
    )
    header = "\n".join(f"{comment} {line}".rstrip() for line in guide.splitlines())
    return "\n\n".join([header, _read(f"{game}/{file}"), _read(f"loop{Path(file).suffix}")]) + "\n"


def _read(name: str) -> str:
    return (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").rstrip()


def adapter(language: str, /, *, game: str = "ligretto") -> int:
    """Print a working adapter with a small sample engine. Replace that engine with yours to connect it to `check`.

    ```
    ligretto-spec adapter javascript > adapter.js
    ligretto-spec check -- node adapter.js
    ligretto-spec adapter python --game idiot > adapter.py
    ```

    Args:
        language: python, javascript, java or rust.
        game: ligretto, or idiot for python and javascript.
    """
    sys.stdout.write(template(language, game))
    return 0
