"""What makes a position valid, reachable or not."""

from collections.abc import Sequence
from itertools import chain

from ligretto_spec.spec.core.arguments import check_players
from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.errors import GIVE_A_SKETCH, InvalidInput, counted, error_context

from .pack import PACK, SLOTS
from .position import Player, Position, cards_left
from .rules import Rules, seats

_PACK = frozenset(PACK)
_MOST_FAULTS_NAMED = 4


def check_position(rules: Rules, position: Position) -> None:
    """Raise `InvalidInput`, naming the card and the place, unless the position is valid. Rules: stress.deck."""
    with error_context("players"):
        check_players(len(position.players), seats(rules))
    if len(position.centre) != 2 or not all(position.centre):
        raise InvalidInput("centre: there are two piles, seat 0's and then seat 1's, and each has a card.")
    for seat, player in enumerate(position.players):
        with error_context(f"players[{seat}]"):
            _check_row(player)
    cards = [*chain(*position.centre), *(card for each in position.players for card in chain(each.hand, *each.row))]
    if len(cards) != len(PACK) or set(cards) != _PACK:
        raise _misdealt(position)
    counts = [cards_left(player) for player in position.players]
    with error_context("players"):
        check_counts(rules, counts)
    if position.over != (0 in counts):
        raise InvalidInput(
            "over: the round is over exactly when a player has no cards. "
            f"They have {counts[0]} and {counts[1]}, so set it to {'false' if position.over else 'true'}."
        )


def _check_row(player: Player) -> None:
    if len(player.row) != SLOTS:
        raise InvalidInput(f"the row has {counted(len(player.row), 'slot')}, not {SLOTS}. Write a gap as [].")
    for slot, pile in enumerate(player.row):
        if player.hand and not pile:
            raise InvalidInput(f"row[{slot}]: gaps fill at once while there is a hand. Move its top card here.")
        if stray := next((card for card in pile if card.rank != pile[0].rank), None):
            raise InvalidInput(f"row[{slot}]: {stray} cannot share a slot with {pile[0]}. A slot holds one rank.")


def piles(position: Position) -> dict[str, Cards]:
    """Every pile, by its place in the position's JSON."""
    found = {f"centre[{side}]": pile for side, pile in enumerate(position.centre)}
    for seat, player in enumerate(position.players):
        found[f"players[{seat}].hand"] = player.hand
        found |= {f"players[{seat}].row[{slot}]": pile for slot, pile in enumerate(player.row)}
    return found


def _misdealt(position: Position) -> InvalidInput:
    places: dict[Card, list[str]] = {}
    for place, pile in piles(position).items():
        for index, card in enumerate(pile):
            places.setdefault(card, []).append(f"{place}[{index}]")
    faults = [f"the pack has no {card}, which is at {at[0]}" for card, at in places.items() if card not in _PACK]
    faults += [f"{card} is both at {at[0]} and at {at[1]}" for card, at in places.items() if len(at) > 1]
    hint = "" if faults else GIVE_A_SKETCH
    faults += [f"{card} is missing" for card in PACK if card not in places]
    if len(faults) > _MOST_FAULTS_NAMED:
        faults[_MOST_FAULTS_NAMED:] = [f"and {len(faults) - _MOST_FAULTS_NAMED} more"]
    return InvalidInput(f"{', '.join(faults)}. Each of the {len(PACK)} cards appears exactly once.{hint}")


def check_counts(rules: Rules, counts: Sequence[int]) -> None:
    """Raise `InvalidInput` unless the players have this many cards in some valid position."""
    check_players(len(counts), seats(rules))
    if not any(counts):
        raise InvalidInput("neither player has a card, but the round ends when the first is out. Give one a card.")
    if sum(counts) > len(PACK) - 2:
        raise InvalidInput(f"the players have {sum(counts)} cards, but 2 of the {len(PACK)} always lie in the centre.")
