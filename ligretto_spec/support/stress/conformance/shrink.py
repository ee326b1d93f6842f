"""Plainer questions. Each step takes away one thing that a rule turns on, so what stays points to the rule at fault."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TypeAlias

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card, Cards, replaced
from ligretto_spec.spec.stress.moves import Move, Play, Remedy
from ligretto_spec.spec.stress.pack import distance
from ligretto_spec.spec.stress.position import Player, Position
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.requests import about, playing, read_question

from ..corners import trimmed
from ..game import GAME
from ..renaming import Renaming

Case: TypeAlias = tuple[Position, Sequence[Move]]


def simpler(rules: Rules, request: Data) -> Iterator[Data]:
    """Questions like this one, the boldest first."""
    position, moves = read_question(GAME, rules, request)
    keys = {"player": request["player"]} if "player" in request else {}
    for table, tried in _cases(position, moves):
        yield playing(GAME, rules, table, tried, Random(0)) if tried else about(GAME, request["op"], table, **keys)


def _cases(position: Position, moves: Sequence[Move]) -> Iterator[Case]:
    if len(moves) == 1 and isinstance(play := moves[0], Play):
        for side, pile in enumerate(position.centre):
            if play.onto in pile[:-1]:
                yield position, [replace(play, onto=pile[-1])]
            if play.onto in pile and side != play.player:
                yield replace(position, centre=position.centre[::-1]), moves
    if moves and all(isinstance(move, Remedy) or move.player for move in moves) and not isinstance(moves[0], Remedy):
        mirrored = [move if isinstance(move, Remedy) else replace(move, player=0) for move in moves]
        yield replace(position, players=position.players[::-1], centre=position.centre[::-1]), mirrored
    yield from ((table, moves) for table in _tables(position))


def _tables(position: Position) -> Iterator[Position]:
    for seat, player in enumerate(position.players):
        if not player.hand:
            yield from _with_full_row(position, seat)
        yield from (_flattened(position, seat, slot) for slot, pile in enumerate(player.row) if len(pile) > 1)
    yield from (trimmed(position, keep) for keep in (1, 2, 3) if sum(map(len, position.centre)) > 2 * keep)
    tops = [pile[-1] for pile in position.centre]
    if tops[0].rank == tops[1].rank:
        yield from (table for top in tops for table in _exchanged(position, top, tops))
    for player in position.players:
        shown = [pile[-1] for pile in player.row if pile]
        for card in (*shown, *player.hand[-1:]):
            others = [each for each in shown if each != card]
            if any(each.rank == card.rank for each in others) or (card in shown and _is_near(card, tops)):
                yield from _exchanged(position, card, tops, others)


def _is_near(card: Card, tops: Sequence[Card]) -> bool:
    return any(distance(card, top) <= 1 for top in tops)


def _buried(position: Position) -> Cards:
    """Cards that lie too deep to matter."""
    piles = [*(player.hand for player in position.players), *position.centre]
    return tuple(card for pile in piles for card in pile[:-3])


def _idle(position: Position, tops: Sequence[Card], beside: Sequence[Card]) -> Card | None:
    """A buried card that goes with none of the tops, and makes no pair."""
    ranks = [card.rank for card in beside]
    return next((card for card in _buried(position) if card.rank not in ranks and not _is_near(card, tops)), None)


def _exchanged(position: Position, card: Card, tops: Sequence[Card], beside: Sequence[Card] = ()) -> Iterator[Position]:
    if other := _idle(position, tops, beside):
        yield Renaming({card: other, other: card}).position(position)


def _with_full_row(position: Position, seat: int) -> Iterator[Position]:
    """The seat with its gaps filled from buried cards: first with a hand too, and then without."""
    tops, row, taken = [pile[-1] for pile in position.centre], list(position.players[seat].row), list[Card]()
    for slot in (slot for slot, pile in enumerate(row) if not pile):
        if card := _idle(position, tops, [pile[-1] for pile in row if pile]):
            row[slot], taken = (card,), [*taken, card]
    ranks = [pile[-1].rank for pile in row if pile]
    hand = tuple(card for card in _buried(position) if card.rank not in ranks)[:3]
    for player in (Player(hand=hand, row=tuple(row)), Player(hand=(), row=tuple(row))):
        gone = {*taken, *player.hand}
        players = tuple(replace(each, hand=tuple(c for c in each.hand if c not in gone)) for each in position.players)
        centre = tuple(tuple(card for card in pile if card not in gone) for pile in position.centre)
        yield replace(position, players=replaced(players, seat, player), centre=centre)


def _flattened(position: Position, seat: int, slot: int) -> Position:
    """One slot's top alone. The cards beneath it go under the first centre pile."""
    player = position.players[seat]
    flat = replace(player, row=replaced(player.row, slot, player.row[slot][-1:]))
    centre = replaced(position.centre, 0, player.row[slot][:-1] + position.centre[0])
    return replace(position, players=replaced(position.players, seat, flat), centre=centre)
