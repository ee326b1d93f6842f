"""Complete a sketch to a whole position, always in the same way."""

from collections.abc import Iterator
from itertools import chain

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import is_loose, named, read_named
from ligretto_spec.spec.core.arguments import check_players
from ligretto_spec.spec.core.cards import OTHERS, Card, Cards, Owned, names, owned
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.policies.deck import lacking, whole_pile
from ligretto_spec.spec.ligretto.rules import Rules, seats

_PILES = ("hand", "discard", "stack")


def complete(rules: Rules, sketch: Data) -> Data:
    """Lay out the cards that a sketch does not name, keeping cards that fit out of play where there is a choice.

    A list that is given is exact, unless it starts with "...". A slot that is "..." or left out gets a card.
    A centre pile is filled in down to its 1.
    """
    piles = [read_named(Owned, pile, f"centre[{index}]") for index, pile in enumerate(sketch.get("centre", []))]
    players = list(sketch.get("players", []))
    size = max(2, len(players), (sketch.get("caller") or 0) + 1, *(card.owner + 1 for card in chain(*piles)))
    with error_context("players"):
        check_players(size, seats(rules))
    players += [{}] * (size - len(players))
    free = [_unnamed(rules, seat, player, piles) for seat, player in enumerate(players)]
    centre = []
    for index, pile in enumerate(piles):
        with error_context(f"centre[{index}]"):
            centre.append((*_beneath(rules, pile[0], free), *pile) if pile else ())
    wanted = openings(rules.deck, tuple(pile for pile in centre if pile))
    for cards in free:
        cards.sort(key=lambda card: (card not in wanted, rules.deck.number[card]))
    laid_out = [_laid_out(rules, size, player, cards) for player, cards in zip(players, free, strict=True)]
    over = sketch.get("over", sketch.get("caller") is not None)
    return {**sketch, "players": laid_out, "centre": [names(pile) for pile in centre], "over": over}


def _unnamed(rules: Rules, seat: int, player: Data, centre: list[tuple[Owned, ...]]) -> list[Card]:
    piles = {name: player.get(name, []) for name in _PILES}
    piles |= {f"row[{slot}]": pile for slot, pile in enumerate(player.get("row", []))}
    with error_context(f"players[{seat}]"):
        placed = {card for place, pile in piles.items() for card in read_named(Card, pile, place)}
        for slot, pile in enumerate(player.get("row", [])):
            if is_loose(pile) and named(pile):
                raise InvalidInput(f'row[{slot}]: in a slot, "{OTHERS}" stands alone. Name all its cards, or none.')
    placed |= {card.card for card in chain(*centre) if card.owner == seat}
    return [card for card in rules.deck.cards if card not in placed]


def _beneath(rules: Rules, lowest: Owned, free: list[list[Card]]) -> Iterator[Owned]:
    """The cards under a pile's lowest named one: its owner's where they are free, else the next seat's."""
    if lowest.card not in rules.deck.number:
        raise lacking(rules.deck, lowest.card)
    order = [*range(lowest.owner, len(free)), *range(lowest.owner)]
    for card in whole_pile(rules.deck, lowest.card.suit)[: rules.deck.number[lowest.card] - 1]:
        seat = next((seat for seat in order if card in free[seat]), None)
        if seat is None:
            raise InvalidInput(f"no seat has a {card} left to lie beneath {lowest}. Add a player, or free one.")
        free[seat].remove(card)
        yield owned(card, seat)


def _laid_out(rules: Rules, size: int, player: Data, free: list[Card]) -> Data:
    """One seat. `free` ends with the cards that are safest to show."""

    def take(count: int) -> list[str]:
        taken: Cards = tuple(free.pop() for _ in range(min(count, len(free))))
        return names(reversed(taken))

    row = list(player.get("row", []))
    row += [[OTHERS]] * (rules.layout.slots(size) - len(row))
    row = [take(1) if pile == [OTHERS] else pile for pile in row]
    piles = {name: named(player.get(name, [])) for name in _PILES}
    loose = [name for name in _PILES if is_loose(player.get(name, []))]
    absent = [name for name in _PILES if name not in player]
    if "stack" in loose + absent:
        piles["stack"][:0] = take(rules.layout.stack - len(piles["stack"]))
    # The rest goes where it was asked for, else to a pile that was left out, else beneath named cards.
    places = [name for name in loose + absent if name != "stack"] + loose + absent
    places += [name for name in ("discard", "hand", "stack") if piles[name]]
    piles[places[0] if places else "hand"][:0] = take(len(free))
    return {**player, **piles, "row": row}
