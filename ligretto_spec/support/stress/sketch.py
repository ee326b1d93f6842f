"""Complete a sketch to a whole position, always in the same way."""

from itertools import chain, cycle
from typing import NamedTuple

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import is_loose, read_named
from ligretto_spec.spec.core.arguments import check_players
from ligretto_spec.spec.core.cards import OTHERS, Card, names
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.stress.pack import PACK, SLOTS, distance, pack_card
from ligretto_spec.spec.stress.rules import Rules, seats


class _Pile(NamedTuple):
    cards: list[Card]
    loose: bool
    """Whether it takes cards that the sketch does not name."""


def complete(rules: Rules, sketch: Data) -> Data:
    """Lay out the cards that a sketch does not name, so that they allow no play, merge or call if that can be helped.

    A list that is given is exact, unless it starts with "...". A slot or a centre pile that is "..." or left out gets
    a card. The rest is shared among such piles and hands; failing those, it lies beneath the first centre pile.
    """
    players = sketch.get("players", [])
    players = players + [{}] * (2 - len(players))
    with error_context("players"):
        check_players(len(players), seats(rules))
    hands = [_pile(player.get("hand", [OTHERS]), f"players[{seat}].hand") for seat, player in enumerate(players)]
    rows = [_piles(player.get("row", []), SLOTS, f"players[{seat}].row") for seat, player in enumerate(players)]
    centre = _piles(sketch.get("centre", []), 2, "centre")
    named = {card for pile in chain(hands, centre, *rows) for card in pile.cards}
    free = [card for card in PACK if card not in named]
    _top_up(centre, free, shun=_tops([*chain(*rows)]))
    for row in rows:
        _top_up(row, free, shun=_tops(centre))
    gapless = [hand for hand, row in zip(hands, rows, strict=True) if all(slot.cards for slot in row)]
    takers = [pile for pile in gapless + centre if pile.loose] or centre[:1]
    for pile, card in zip(cycle(takers), free):
        pile.cards.insert(0, card)
    laid_out = [
        {"hand": names(hand.cards), "row": [names(slot.cards) for slot in row]}
        for hand, row in zip(hands, rows, strict=True)
    ]
    over = sketch.get("over", any(not (hand.cards or _tops(row)) for hand, row in zip(hands, rows, strict=True)))
    return {"players": laid_out, "centre": [names(pile.cards) for pile in centre], "over": over}


def _piles(piles: list[list[str]], size: int, place: str) -> list[_Pile]:
    if len(piles) > size:
        raise InvalidInput(f"{place}: there is room for {size} piles, not {len(piles)}.")
    return [_pile(pile, f"{place}[{index}]") for index, pile in enumerate(piles + [[OTHERS]] * (size - len(piles)))]


def _pile(cards: list[str], place: str) -> _Pile:
    return _Pile(list(read_named(pack_card, cards, place)), is_loose(cards))


def _tops(piles: list[_Pile]) -> list[Card]:
    return [pile.cards[-1] for pile in piles if pile.cards]


def _top_up(piles: list[_Pile], free: list[Card], shun: list[Card]) -> None:
    """Give each loose, empty pile a card: of a rank that its neighbours lack, and far from those to shun."""
    for pile in piles:
        if pile.loose and not pile.cards and free:
            shown = {top.rank for top in _tops(piles)}
            card = min(free, key=lambda card: (any(distance(card, top) <= 1 for top in shun), card.rank in shown))
            free.remove(card)
            pile.cards.append(card)
