"""Where Ligretto keeps its cards."""

from dataclasses import replace
from itertools import chain

from ligretto_spec.spec.core.cards import Card, Owned, owned, replaced
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.places import Pieces, Places


def _piece(name: str) -> str:
    return Owned(name) if "@" in name else Card(name)


def _under_the_hand(position: Position, seat: int | None, cards: Pieces) -> Position:
    """Each card goes to the bottom of its owner's hand. A centre card leaves an empty hand empty, for a recycle."""
    for name in cards:
        owner, card = (Owned(name).owner, Owned(name).card) if seat is None else (seat, Card(name))
        player = position.players[owner]
        if seat is None and not player.hand:
            position = position.with_player(owner, replace(player, discard=(card, *player.discard)))
        else:
            position = position.with_player(owner, replace(player, hand=(card, *player.hand)))
    return replace(position, centre=tuple(pile for pile in position.centre if pile))


def _take_back(position: Position, seat: int) -> Position:
    """Other seats' copies replace a seat's centre cards. Where no copy is in a hand, the pile ends below that card."""
    for index in reversed(range(len(position.centre))):
        for height in [height for height, card in enumerate(position.centre[index]) if card.owner == seat]:
            pile = position.centre[index]
            if not (changed := _handed_over(position, index, height)):
                centre = replaced(position.centre, index, pile[:height])
                position = _under_the_hand(replace(position, centre=centre), None, pile[height:])
                break
            position = changed
    return position


def _handed_over(position: Position, index: int, height: int) -> Position | None:
    card = position.centre[index][height]
    for seat, player in enumerate(position.players):
        if card.card in player.hand:
            centre = replaced(position.centre, index, replaced(position.centre[index], height, owned(card.card, seat)))
            hand = tuple(each for each in player.hand if each != card.card)
            return replace(position.with_player(seat, replace(player, hand=hand)), centre=centre)
    return None


def _refit_rows(rules: Rules, position: Position) -> Position:
    """A row takes the cards that it now needs from the bottom of the hand, or gives its last ones to it."""
    slots, players = rules.layout.slots(len(position.players)), []
    for player in position.players:
        hand, missing = (*chain(*player.row[slots:]), *player.hand), max(0, slots - len(player.row))
        row = (*player.row[:slots], *((card,) for card in hand[:missing]))
        players.append(replace(player, row=row, hand=hand[missing:]))
    return replace(position, players=tuple(players))


PLACES = Places(
    piece=_piece,
    piles=("stack", "hand", "discard"),
    groups=("centre", "row"),
    unordered=("centre",),
    shared="centre",
    by_seat=("players", "hands"),
    optional=("caller", "singles", "fines"),
    clutter=("centre", "discard"),
    put_away=_under_the_hand,
    vacate=_take_back,
    refit=_refit_rows,
)
