"""Plays from the hand and the face-up cards, and the series that may follow."""

from collections.abc import Iterator
from itertools import combinations, groupby

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.rulings import Refusal, Steps

from . import refusals
from .moves import Pass, Play
from .pack import RANK, one_rank
from .pile import fitting_steps, misfit, series_ladder
from .position import Player, Position, in_play, top_of
from .rules import Rules
from .rulings import Ruling, allowed
from .settle import lay, settled, turn_passes


def play_refusal(rules: Rules, position: Position, move: Play) -> Refusal | None:
    """Say why these cards cannot be played. Rules: play.same-rank, table.hand-first, table.face-up."""
    player, cards = position.players[move.player], set(move.cards)
    if not cards:
        return refusals.NO_CARDS
    if len(cards) < len(move.cards) or not cards.issubset(player.hand + player.up):
        return refusals.NOT_AVAILABLE
    if not cards.issubset(in_play(player)):
        return refusals.HAND_FIRST
    if not one_rank(move.cards):
        return refusals.MIXED_RANKS
    if position.phase == "series":
        return None if continues(rules, move.cards[0], position.pile[-1]) else refusals.NOT_IN_SERIES
    return misfit(rules.effects, move.cards[0], position.pile)


def play(rules: Rules, position: Position, move: Play) -> Ruling:
    """Lay the cards. The turn stays while the hand can continue a series. Rules: series.continue, series.end."""
    seat, from_hand = move.player, bool(position.players[move.player].hand)
    in_series = position.phase == "series"
    steps: Steps = () if from_hand else ("table.face-up",)
    steps += ("play.same-rank",) if len(move.cards) > 1 else ()
    steps += ("series.continue",) if in_series else fitting_steps(rules.effects, move.cards[0], position.pile)
    after, steps = lay(rules, position, seat, move.cards, steps)
    if ruling := settled(rules, after, seat, move.cards, steps):
        return ruling
    if from_hand and can_continue(rules, after, seat):
        return allowed(after.with_turn(seat, "series"), (*steps, "series.continue"))
    return turn_passes(after, seat, (*steps, "series.end") if in_series else steps)


def stop(rules: Rules, position: Position, move: Pass) -> Ruling:
    """End a series early, or do without a follow-up. Rules: series.end, table.follow-up."""
    return turn_passes(position, move.player, ("series.end" if position.phase == "series" else "table.follow-up",))


def continues(rules: Rules, card: Card, top: Card) -> bool:
    """Whether a card may follow the top in a series. Rules: series.continue, series.no-specials."""
    ladder = series_ladder(rules.effects)
    return RANK[card] in ladder and RANK[top] in ladder and rules.series.climbs(ladder[RANK[card]] - ladder[RANK[top]])


def can_continue(rules: Rules, position: Position, seat: int) -> bool:
    """Whether some card in a seat's hand may follow the pile's top in a series. Rules: series.end."""
    top = top_of(position)
    return top is not None and any(continues(rules, card, top) for card in position.players[seat].hand)


def is_stuck(rules: Rules, position: Position, seat: int) -> bool:
    """Whether none of a seat's cards in play fits. Rules: play.must."""
    return all(misfit(rules.effects, card, position.pile) for card in in_play(position.players[seat]))


def plays(seat: int, player: Player) -> Iterator[Play]:
    """Each set of equal cards in play, whether it fits or not."""
    for _, equal in groupby(in_play(player), key=RANK.__getitem__):
        cards = tuple(equal)
        for size in range(1, len(cards) + 1):
            yield from (Play(player=seat, cards=chosen) for chosen in combinations(cards, size))
