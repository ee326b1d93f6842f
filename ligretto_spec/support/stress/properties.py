"""The checks of Stress. docs/formal/stress.md states and argues each."""

from collections.abc import Iterator
from itertools import chain, permutations

from ligretto_spec.spec.core.cards import HIGHEST_RANK, SUITS, card_of
from ligretto_spec.spec.stress import invariants
from ligretto_spec.spec.stress.call import picked_up
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.pack import PACK, SLOTS
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.spec.stress.stalemate import is_stuck, must_gather
from ligretto_spec.support.properties import FROZEN, REFUSALS, Invariant, Properties, Renaming


class StressProperties(Properties[Rules, Position, Move]):
    """A shuffle leads on once for each order of its cards."""

    card_invariants = (Invariant("preservation", invariants.cards_are_conserved),)
    position_invariants = (Invariant("progress", invariants.a_round_has_a_move_or_is_stuck),)
    move_invariants = (
        FROZEN,
        REFUSALS,
        Invariant("play-takes-one-card", invariants.a_play_takes_one_card),
        Invariant("merge-keeps-counts", invariants.a_merge_keeps_counts),
        Invariant("call-restarts", invariants.a_call_restarts_the_centre),
        Invariant("only-a-play-ends", invariants.only_a_play_ends_the_round),
        Invariant("one-slot-a-rank", invariants.a_rank_keeps_to_one_slot, needs_built_in=("pairs",)),
    )

    def moves_from(self, position: Position) -> Iterator[Move]:
        moves = [move for seat in range(2) for move in self.game.legal_moves(self.rules, position, seat)]
        calls = [move for move in moves if isinstance(move, Call) and self.rules.pickup.shuffles]
        yield from (move for move in moves if move not in calls)
        for call in calls:
            yield from (Call(player=call.player, hand=hand) for hand in permutations(picked_up(position, call.player)))
        if is_stuck(self.rules, position):
            yield from _remedies(position)

    def candidates(self, position: Position, seat: int) -> Iterator[Move]:
        player = position.players[seat]
        for card in chain(*player.row, player.hand[-1:]):
            yield from (Play(player=seat, card=card, onto=pile[-1]) for pile in position.centre)
            yield from (Merge(player=seat, card=card, slot=slot) for slot in range(SLOTS))
        for pile in filter(None, position.players[1 - seat].row):
            yield from (Play(player=seat, card=pile[-1], onto=other[-1]) for other in position.centre)
        yield Call(player=seat)

    def renamings(self, players: int) -> list[Renaming]:
        # A rotation and a swap, repeated and combined, give every order of the suits.
        return [_shifted("HDCS", 0), _shifted("HSDC", 1)]


def _remedies(position: Position) -> Iterator[Remedy]:
    if not must_gather(position):
        yield Remedy()
        return
    for first in permutations(position.centre[0]):
        yield from (Remedy(hands=(first, second)) for second in permutations(position.centre[1]))


def _shifted(suits: str, steps: int) -> Renaming:
    """With these suits in place of `SHDC`, and every rank moved round the circle."""
    return Renaming(
        {card: card_of(suits[SUITS.index(card.suit)], (card.rank + steps - 1) % HIGHEST_RANK + 1) for card in PACK}
    )


PROPERTIES = StressProperties
