"""Cards drawn for players, who count the seats from 1."""

from collections.abc import Callable, Iterator
from itertools import groupby

from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.render.scene import Area, Pile
from ligretto_spec.render.spoken import spoken_pile
from ligretto_spec.render.svg import pile_svg, pile_words
from ligretto_spec.support.view import view_of

from .markup import Markup, tag
from .words import plain


def drawing(game: AnyGame, pile: Pile) -> Markup:
    """A pile as a picture alone. Whatever holds it must say it in words."""
    return tag("span.pg-drawing", Markup(pile_svg(spoken_pile(pile), pips=view_of(game).pips)), aria_hidden="true")


def picture(game: AnyGame, pile: Pile) -> Markup:
    """A pile that is only to be looked at."""
    return tag("div", drawing(game, pile), role="img", aria_label=plain(pile_words(pile, pips=view_of(game).pips)))


def groups(area: Area, draw: Callable[[Pile], Markup]) -> Iterator[Markup]:
    """An area's piles, with a caption under each group."""
    for label, piles in groupby(area.piles, key=lambda pile: pile.label):
        caption = tag("div.ls-label", label, aria_hidden="true") if label else None
        yield tag("div.ls-group", tag("div.ls-piles", map(draw, piles)), caption)
