"""The invariants of Stress. docs/formal/stress.md states and argues each."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from random import Random

from ligretto_spec.spec.core.cards import shuffle
from ligretto_spec.spec.stress.call import picked_up
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.pack import PACK, SLOTS
from ligretto_spec.spec.stress.policies import AtOnce
from ligretto_spec.spec.stress.position import Position, cards_left
from ligretto_spec.spec.stress.referee import legal_moves
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.spec.stress.stalemate import is_stuck, must_gather
from ligretto_spec.spec.stress.validity import check_position
from ligretto_spec.support.plain_properties import PlainProperties

from . import corners
from .game import GAME
from .renaming import shifted

_STATEMENTS = {
    "progress": "a running round has no move and is not stuck, or is stuck beside a play or a call",
    "play-takes-one-card": "a play did not take exactly one card, from its own player",
    "merge-keeps-counts": "a merge changed how many cards a player has",
    "call-restarts": "a call left a pile without exactly one card, or gave the caller cards",
    "only-a-play-ends": "the round was ended by another move than the winner's play",
    "one-slot-a-rank": "a rank came to show in two slots of a row",
}
# A rotation and one swap, repeated, give every order of the suits.
_RENAMINGS = (shifted("HDCS", 0), shifted("HSDC", 1))


class StressProperties(PlainProperties[Rules, Position, Move]):
    """A shuffle leads on once for each order of its cards."""

    statements = _STATEMENTS

    def moves_from(self, rules: Rules, position: Position) -> Iterator[Move]:
        moves = [move for seat in range(2) for move in legal_moves(rules, position, seat)]
        yield from (move for move in moves if not (isinstance(move, Call) and rules.pickup.shuffles))
        for call in (move for move in moves if isinstance(move, Call) and rules.pickup.shuffles):
            yield from (Call(player=call.player, hand=hand) for hand in permutations(picked_up(position, call.player)))
        if is_stuck(rules, position):
            yield from _remedies(position)

    def check_valid(self, rules: Rules, position: Position) -> None:
        check_position(rules, position)

    def candidates(self, position: Position, seat: int) -> list[Move]:
        return corners.tries(position, seat)

    def position_faults(self, rules: Rules, position: Position) -> Mapping[str, object]:
        kinds = {move.do for seat in range(2) for move in legal_moves(rules, position, seat)}
        if is_stuck(rules, position):
            return {"progress": position.over or kinds - {Merge.do}}
        return {"progress": not (position.over or kinds)}

    def move_faults(self, rules: Rules, before: Position, move: Move, after: Position) -> Mapping[str, object]:
        pairs = list(zip(before.players, after.players, strict=True))
        gained = [cards_left(new) - cards_left(old) for old, new in pairs]
        restarted = [len(pile) for pile in after.centre] == [1, 1]
        return {
            "play-takes-one-card": isinstance(move, Play) and (gained[move.player], gained[1 - move.player]) != (-1, 0),
            "merge-keeps-counts": isinstance(move, Merge) and any(gained),
            "call-restarts": isinstance(move, Call) and (gained[move.player] > 0 or not restarted),
            "only-a-play-ends": after.over and (not isinstance(move, Play) or cards_left(after.players[move.player])),
            "one-slot-a-rank": isinstance(rules.pairs, AtOnce)
            and any(corners.shows_a_pair(new) and not corners.shows_a_pair(old) for old, new in pairs),
        }

    def renamings(self, before: Position, move: Move, after: Position) -> Iterator[tuple[Position, Move, Position]]:
        return ((each.position(before), each.move(move), each.position(after)) for each in _RENAMINGS)

    def corner(self, rules: Rules, players: int, rng: Random) -> Position:
        return rng.choice([corners.table] * 5 + [corners.stalled] * 4 + [corners.finished])(rules, rng)

    def blunders(self, rules: Rules, position: Position, rng: Random) -> Iterator[Move]:
        seat = rng.randrange(2)
        for card in (pile[-1] for pile in position.players[seat].row if pile):
            yield Play(player=seat, card=card, onto=rng.choice(rng.choice([*position.centre, PACK])[-4:]))
            yield Merge(player=seat, card=card, slot=rng.randint(-1, SLOTS))
        yield rng.choice(corners.tries(position, seat))
        yield Call(player=seat, hand=shuffle(picked_up(position, 1 - seat), rng))
        yield Remedy(hands=position.centre[::-1])


def _remedies(position: Position) -> Iterator[Remedy]:
    if not must_gather(position):
        yield Remedy()
        return
    for first in permutations(position.centre[0]):
        yield from (Remedy(hands=(first, second)) for second in permutations(position.centre[1]))


PROPERTIES = StressProperties(GAME)
