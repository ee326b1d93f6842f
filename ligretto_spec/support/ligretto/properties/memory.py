"""What one search has already worked out, each thing under the parts of a position that it depends on."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from sys import intern
from typing import TypeVar, cast

from ligretto_spec.spec.ligretto.moves import Build, Call, Move, Play, Refill
from ligretto_spec.spec.ligretto.play import playable
from ligretto_spec.spec.ligretto.position import Centre, Position
from ligretto_spec.spec.ligretto.referee import legal_moves
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.properties import options_for_moves, own_kinds

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M", bound=Move)

_MOST_ENTRIES = 100_000


class Bounded(dict[K, V]):
    """A cache that starts afresh when it is full, so that a long search only repeats some work."""

    def keep(self, key: K, value: V) -> V:
        """Store a value, and return it."""
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        self[key] = value
        return value


@dataclass(slots=True, kw_only=True)
class Offer:
    """What one seat can do, wherever the same cards are on show."""

    seat: int
    legal: Sequence[Move]
    misplays: Sequence[Play]
    """One for each card that can be misplayed, since a penalty is not told where the card was put."""
    makes_progress: bool
    """Whether a play, a refill or a call is among the legal moves."""
    acts: Mapping[str, Move]
    """The legal moves again, each under its `act`."""
    checked: bool = False


class Memory:
    """The caches of one search under one rule set."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.own_kinds = own_kinds(rules)
        self.built_in_moves = self.own_kinds.isdisjoint(options_for_moves(Rules))
        self.answers: Bounded[Hashable, bool] = Bounded()
        self.paired: Bounded[str, set[str]] = Bounded()
        """For each `act`, those that it has been tried with."""
        self._done: Bounded[Hashable, None] = Bounded()
        self._offers: Bounded[Hashable, Offer] = Bounded()
        self._centres: Bounded[Centre, Hashable] = Bounded()
        self._moves: Bounded[Move, Move] = Bounded()

    def first_time(self, *key: Hashable) -> bool:
        """Whether this key is new. It is not, the next time."""
        if key in self._done:
            return False
        self._done.keep(key, None)
        return True

    def centre(self, position: Position) -> Hashable:
        """The centre, in any order, as part of a key. Equal keys share one copy."""
        return self._centres.get(position.centre) or self._centres.keep(position.centre, frozenset(position.centre))

    def offers(self, position: Position) -> list[Offer]:
        """Each seat's offer."""
        centre = self.centre(position)
        return [self.offer(position, seat, centre) for seat in range(len(position.players))]

    def offer(self, position: Position, seat: int, centre: Hashable) -> Offer:
        """One seat's offer. `centre` is the position's, as `centre` gives it."""
        player = position.players[seat]
        on_show = player.stack[-1:], len(player.stack) == 1, player.row, player.discard[-1:], not player.hand
        key = seat, on_show, centre, position.over, position.singles
        return self._offers.get(key) or self._offers.keep(key, self._new_offer(position, seat))

    def _new_offer(self, position: Position, seat: int) -> Offer:
        legal = [*map(self._shared, legal_moves(self.rules, position, seat))]
        makes_progress = any(isinstance(move, Play | Refill | Call) for move in legal)
        misplays = [self._shared(play) for play in misplays_of(self.rules, position, seat)]
        acts = {act(position, seat, move): move for move in legal}
        return Offer(seat=seat, legal=legal, misplays=misplays, makes_progress=makes_progress, acts=acts)

    def _shared(self, move: M) -> M:
        return cast(M, self._moves.get(move) or self._moves.keep(move, move))


def act(position: Position, seat: int, move: Move) -> str:
    """A seat's move with what decides its effect: its card's place, whether the stack can run out, and `singles`."""
    player = position.players[seat]
    card = move.card if isinstance(move, Play | Build) else None
    place = "stack" if card in player.stack[-1:] else "discard" if card in player.discard[-1:] else "row"
    return intern(f"{move} {place} {min(2, len(player.stack))} {position.singles}")


def misplays_of(rules: Rules, position: Position, seat: int) -> list[Play]:
    """A misplay of each card that has one: a 1 onto any pile, and any other card as a new pile."""
    cards = () if position.over else playable(rules, position.players[seat])
    top = min(position.centre)[-1] if position.centre else None
    ones = [card for card in cards if rules.deck.number[card] == 1]
    return [
        Play(player=seat, card=card, onto=top if card in ones else None) for card in cards if top or card not in ones
    ]
