"""Files for implementers, each made by the command that a user would run."""

from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from ligretto_spec.cli.adapter import LANGUAGES, languages_of
from ligretto_spec.cli.app import run
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.schemas import SCHEMAS

from .markup import Page, blocks, code, fenced, link, table, words


def build(root: Path, games: Sequence[AnyGame]) -> Page:
    """Write the files into `downloads/`, and return the page that lists them."""
    (folder := root / "downloads").mkdir()
    adapters = (_adapter(folder, game, language) for game in games for language in languages_of(game.name))
    vectors = (
        (words(game.title), _saved(folder / f"{game.preset}.jsonl", "vectors", "--rules", game.preset))
        for game in games
    )
    text = blocks(
        "# Downloads",
        "Each file is the output of [a command](commands.md). It can write vectors for any rules:",
        fenced("shell", f"ligretto-spec vectors --rules {games[0].preset} --out vectors.jsonl"),
        "## Adapter templates",
        "An adapter connects your engine to `check`. [The tutorial](tutorial.md) starts from one.",
        table(("Game", "Language", "File"), adapters),
        "## Test vectors",
        "Questions of [the protocol](protocol.md) with their answers, one JSON object a line, under default rules.",
        table(("Game", "File"), vectors),
        "## JSON Schemas",
        "These describe [the formats](formats.md) and the protocol.",
        table(("Game", *map(code, SCHEMAS)), ([words(game.title), *_schemas(folder, game)] for game in games)),
    )
    return Page(path="downloads.md", text=text, hide=("toc",))


def _adapter(folder: Path, game: AnyGame, language: str) -> list[str]:
    """Ligretto's templates keep their plain names, and those of the other games start with the game's."""
    name = LANGUAGES[language].file
    path = folder / (name if game.name == "ligretto" else f"{game.name}-{name}")
    return [words(game.title), code(language), _saved(path, "adapter", language, "--game", game.name)]


def _schemas(folder: Path, game: AnyGame) -> list[str]:
    paths = {name: folder / f"{game.name}.{name}.schema.json" for name in SCHEMAS}
    return [_saved(path, "schema", name, "--rules", game.preset, label="JSON") for name, path in paths.items()]


def _saved(path: Path, *arguments: str, label: str = "") -> str:
    """Save what a command prints, and give a link to it with its size."""
    with path.open("w", encoding="utf-8") as file, redirect_stdout(file):
        status = run(arguments)
    if status:
        raise SystemExit(f"`ligretto-spec {' '.join(arguments)}` ended with status {status}.")
    download = link(label or path.name, f"downloads/{path.name}").replace("<a ", "<a download ")
    return f"{download} <small>{path.stat().st_size / 1000:,.0f} kB</small>"
