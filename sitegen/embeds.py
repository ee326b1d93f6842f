"""Put drawings into a written page, in place of the comments that ask for them."""

import re
from pathlib import Path

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.values import choose
from ligretto_spec.render.scene import all_shown
from ligretto_spec.render.svg import pile_svg
from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.errors import InvalidInput, unknown

from .figures import deal_figure, example_figure
from .markup import DOCS, Page, tag

# A fenced block is matched whole, so that a page can show the comments themselves.
_FENCE_OR_COMMENT = re.compile(r"^```.*?^```|^<!-- *(example|deal|cards): *([^\n]*?) *--> *$", re.MULTILINE | re.DOTALL)


def with_drawings(path: Path) -> Page:
    """A written page as the site shows it."""
    name = path.relative_to(DOCS).as_posix()
    for_print = '\n<div class="sheet"></div>\n' if path.stem == "sheet" else ""
    try:
        return Page(path=name, text=drawn(path.read_text(encoding="utf-8")) + for_print)
    except InvalidInput as error:
        raise SystemExit(f"docs/{name}: {error}") from None


def drawn(markdown: str) -> str:
    """Replace the lines `<!-- example: GAME/NAME -->`, `<!-- deal: PRESET PLAYERS -->` and `<!-- cards: G1 G2 -->`."""
    draw = {"example": _example, "deal": _deal, "cards": _cards}
    return _FENCE_OR_COMMENT.sub(lambda found: f"\n{draw[found[1]](found[2])}\n" if found[1] else found[0], markdown)


def _example(asked: str) -> str:
    game_name, _, name = asked.partition("/")
    game = registry.game_named(choose(game_name, registry.GAMES, "a game", "games"))
    examples = {example.name: example for example in game.book.examples}
    if name not in examples:
        raise unknown(name, f"an example of {game.title}", examples)
    return example_figure(game, examples[name])


def _deal(asked: str) -> str:
    preset, _, players = asked.partition(" ")
    if not players.isdecimal():
        raise InvalidInput(f'"deal: {asked}" needs a preset and then a number of players.')
    return deal_figure(registry.preset(choose(preset, registry.preset_files(), "a preset", "presets")), int(players))


def _cards(asked: str) -> str:
    cards = [pile_svg(all_shown(name, "", [Card(name)])) for name in asked.split()]
    step = min(13, 52 / max(len(cards), 1))
    turns = (step * (index - (len(cards) - 1) / 2) for index in range(len(cards)))
    fanned = (f'<span style="rotate:{turn:.1f}deg">{card}</span>' for turn, card in zip(turns, cards, strict=True))
    return tag("div", "fan", *fanned)
