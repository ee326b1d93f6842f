"""A card from the row to the centre."""

from collections.abc import Iterator

from ligretto_spec.spec.core.cards import Card, replaced
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .draw import refilled
from .moves import Play
from .position import Player, Position, cards_left
from .rules import Rules
from .rulings import Ruling, allowed, refused


def misfit(rules: Rules, card: Card, top: Card) -> Refusal | None:
    """Say why a card cannot go on another. Rules: stress.adjacent."""
    return None if rules.fits.allows(card, top) else refusals.WRONG_NUMBER


def in_play(player: Player) -> dict[Card, int]:
    """The top of each slot, and which slot that is. Rules: stress.no-turns."""
    return {pile[-1]: slot for slot, pile in enumerate(player.row) if pile}


def legal_plays(rules: Rules, position: Position, seat: int) -> Iterator[Play]:
    """Each card in play, onto each top that takes it. Equal tops are no bar. Rules: stress.missed."""
    for card in in_play(position.players[seat]):
        for pile in position.centre:
            if not misfit(rules, card, pile[-1]):
                yield Play(player=seat, card=card, onto=pile[-1])


def judge_play(rules: Rules, position: Position, move: Play) -> Ruling:
    """A card lands if it fits the pile's present top, whatever its player saw there. Rules: stress.too-late."""
    slot = in_play(position.players[move.player]).get(move.card)
    if slot is None:
        return refused(position, refusals.NOT_AVAILABLE)
    side = next((side for side, pile in enumerate(position.centre) if move.onto in pile), None)
    if side is None:
        return refused(position, refusals.NO_SUCH_PILE)
    if refusal := misfit(rules, move.card, position.centre[side][-1]):
        return refused(position, refusal if misfit(rules, move.card, move.onto) else refusals.TOO_LATE)
    return _landed(rules, position, move, slot, side)


def _landed(rules: Rules, position: Position, move: Play, slot: int, side: int) -> Ruling:
    """Move the card to the centre and refill its slot. The last card ends the round. Rules: stress.end."""
    before, centre = position.players[move.player], position.centre
    player, drawing = refilled(rules, before.hand, replaced(before.row, slot, before.row[slot][:-1]))
    after = Position(
        players=replaced(position.players, move.player, player),
        centre=replaced(centre, side, (*centre[side], move.card)),
        over=not cards_left(player),
    )
    steps = ["stress.adjacent"]
    if move.onto != centre[side][-1]:
        steps.append("stress.too-late")
    if centre[0][-1].rank == centre[1][-1].rank:
        steps.append("stress.missed")
    steps += drawing
    if after.over:
        steps.append("stress.end")
    return allowed(after, tuple(steps))
