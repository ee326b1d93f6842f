"""Ligretto's invariants and theorems. docs/theorems.md states and argues each."""

from collections.abc import Iterable, Iterator
from random import Random

from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.spec.ligretto.moves import Move, Race
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.properties import Properties, Violation

from . import corners, graph, invariants, order, search, symmetry
from .memory import Memory


class LigrettoProperties(Properties[Rules, Position, Move]):
    """Without a memory, each call checks everything afresh."""

    def __init__(self, memory: Memory | None = None) -> None:
        self._memory = memory

    def remembering(self, rules: Rules) -> "LigrettoProperties":
        return LigrettoProperties(Memory(rules))

    def moves_from(self, rules: Rules, position: Position) -> Iterable[Move]:
        return graph.moves_from(self._memory or Memory(rules), position)

    def identity(self, position: Position) -> bytes:
        return graph.identity(position)

    def of_position(self, rules: Rules, position: Position) -> Iterable[Violation]:
        memory = self._memory or Memory(rules)
        return invariants.invalidity(memory, position) or _of_valid_position(memory, position)

    def of_move(self, rules: Rules, before: Position, move: Move, ruling: Ruling[Position]) -> Iterable[Violation]:
        memory = self._memory or Memory(rules)
        found = invariants.of_ruling(memory, before, move, ruling)
        return [*found, *order.race_is_an_order(memory, before, move, ruling)] if isinstance(move, Race) else found

    def corner(self, rules: Rules, players: int, rng: Random) -> Position:
        return corners.corner(rules, players, rng)

    def blunders(self, rules: Rules, position: Position, rng: Random) -> Iterable[Move]:
        return corners.blunders(rules, position, rng)


def _of_valid_position(memory: Memory, position: Position) -> Iterator[Violation]:
    offers = memory.offers(position)
    for offer in offers:
        if not offer.checked:
            offer.checked = True
            yield from invariants.legal_is_accepted(memory, position, offer)
            yield from symmetry.of_offer(memory, position, offer)
    yield from order.of_table(memory, position, offers)
    yield from search.of_stalemate(memory, position)
    yield from invariants.of_scores(memory, position)


PROPERTIES = LigrettoProperties()
