"""Checks a game's invariants and theorems, for `explore` and for `ligretto_spec.testing`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from inspect import getdoc
from random import Random
from typing import ClassVar, Generic, cast

from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.invariants import finished_rounds_are_frozen, refusals_change_nothing
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.spec.core.rulings import Ruling

from .places import places_of


@dataclass(frozen=True, kw_only=True)
class Violation:
    """An invariant or a theorem that does not hold."""

    name: str
    """Permanent, like a rule's ID: `conservation`, `legal-is-accepted`."""
    detail: str
    moves: tuple[object, ...] = ()
    """Where a check of a position tried moves of its own: those that show the fault."""


def raised(error: Exception, *moves: object) -> Violation:
    """An exception, most likely from a user's policy, as a violation. Lack of memory is none, and is raised again."""
    if isinstance(error, MemoryError):
        raise error
    return Violation(name="no-exception", detail=f"{type(error).__name__}: {error}", moves=moves)


@dataclass(frozen=True)
class Invariant:
    """A function from an `invariants.py`, with the name under which it is reported."""

    name: str
    holds: Callable[..., bool]
    needs_built_in: Collection[str] = ()
    """The options for which it promises nothing of a user's own kind."""
    explain: Callable[..., str] | None = None
    """Says what is wrong, given the same arguments as `holds`."""

    def violation(self, *arguments: object) -> Violation:
        """The report for arguments of which the invariant is false."""
        statement = (getdoc(self.holds) or "").partition("Rules:")[0].strip()
        detail = self.explain(*arguments) if self.explain else f"{self.holds.__name__} is false. {statement}"
        return Violation(name=self.name, detail=detail.strip())


FROZEN = Invariant("frozen", finished_rounds_are_frozen)
REFUSALS = Invariant("refusal-changes-nothing", refusals_change_nothing)


@dataclass(frozen=True, eq=False)
class Renaming:
    """New names for cards or dice, and new numbers for the seats."""

    pieces: Mapping[str, str]
    seats: Mapping[int, int] | None = None


def seat_orders(players: int) -> tuple[dict[int, int], dict[int, int]]:
    """A rotation and a swap. Repeated and combined, they give every order of the seats."""
    return dict(enumerate([*range(1, players), 0])), dict(enumerate([1, 0, *range(2, players)]))


def own_kinds(rules: RuleSet) -> frozenset[str]:
    """The options whose policy is not one of the built-in kinds."""
    return frozenset(each.name for each in options_of(type(rules)) if type(getattr(rules, each.name)) not in each.kinds)


def options_for_moves(rule_set: type[RuleSet]) -> frozenset[str]:
    """The options that have a say in rulings."""
    return frozenset(option.name for option in options_of(rule_set)) - {"scoring", "win", "handicap"}


class Properties(ABC, Generic[R, P, M]):
    """The checks of one game under one rule set, and the moves that make up its graph of positions.

    An instance may skip a check whose inputs it has seen, and a move that leads only where an earlier one led.
    """

    card_invariants: ClassVar[Sequence[Invariant]]
    """These can be asked of any position, so they come before the check of validity."""
    position_invariants: ClassVar[Sequence[Invariant]]
    """These can be asked of valid positions."""
    move_invariants: ClassVar[Sequence[Invariant]]
    validity_name: ClassVar[str] = "preservation"
    symmetry_name: ClassVar[str] = "symmetry"

    def __init__(self, game: Game[R, P, M], rules: R) -> None:
        self.game, self.rules, self.own_kinds = game, rules, own_kinds(rules)
        self.built_in_moves = self.own_kinds.isdisjoint(options_for_moves(type(rules)))
        self._rng = Random(0)
        # A search renames the same positions again and again.
        self._renamed = lru_cache(maxsize=10_000)(self._rename)
        self._renamings = lru_cache(self.renamings)

    @abstractmethod
    def moves_from(self, position: P) -> Iterable[M]:
        """Every move that leads on from here, once for each shuffle or roll. It may be lazy, and very long."""

    @abstractmethod
    def candidates(self, position: P, seat: int) -> Iterable[M]:
        """A seat's moves, legal or not, in the form in which `legal_moves` lists them."""

    @abstractmethod
    def renamings(self, players: int) -> Sequence[Renaming]:
        """Changes of names that no built-in kind notices."""

    def identity(self, position: P) -> Hashable:
        """Equal for positions that count as one. `explore` keeps one for each position, so bytes are best."""
        return cast(Hashable, position)

    def of_position(self, position: P) -> Iterable[Violation]:
        """What fails to hold of a position, which may not even be valid."""
        return self.invalidity(position) or self.of_valid_position(position)

    def invalidity(self, position: P) -> list[Violation]:
        """The first reason why a position is not valid, if there is one."""
        if found := self.broken(self.card_invariants, position):
            return found[:1]
        try:
            self.game.check_position(self.rules, position)
        except InvalidInput as error:
            return [Violation(name=self.validity_name, detail=str(error))]
        return []

    def of_valid_position(self, position: P) -> Iterator[Violation]:
        """What fails to hold of a valid position."""
        for seat in range(len(position.players)):
            yield from self.legal_is_accepted(position, seat, self.game.legal_moves(self.rules, position, seat))
        yield from self.broken(self.position_invariants, position)

    def of_move(self, before: P, move: M, ruling: Ruling[P]) -> list[Violation]:
        """What fails to hold of one ruling on a valid position, legal or not."""
        return self.broken(self.move_invariants, before, move, ruling) + self.asymmetry(before, move, ruling)

    def broken(self, invariants: Iterable[Invariant], *arguments: object) -> list[Violation]:
        """Those of the invariants that these rules must keep, and that are false of the arguments."""
        arguments = (self.rules, *arguments)
        return [
            each.violation(*arguments)
            for each in invariants
            if self.own_kinds.isdisjoint(each.needs_built_in) and not each.holds(*arguments)
        ]

    def shuffled(self, position: P, move: M) -> M:
        """A listed move as `judge` needs it: with a shuffle or a roll, if it takes one."""
        return self.game.shuffled(self.rules, position, move, self._rng)

    def legal_is_accepted(self, position: P, seat: int, listed: Sequence[M]) -> Iterator[Violation]:
        """`legal_moves` lists, once each, exactly those of a seat's moves that `judge` accepts."""
        for move in dict.fromkeys([*listed, *self.candidates(position, seat)]):
            tried = self.shuffled(position, move)
            try:
                ruling = self.game.judge(self.rules, position, tried)
                found = self._of_attempt(position, tried, ruling)
            except Exception as error:  # A policy is the user's own code, and may raise anything.
                yield raised(error, tried)
                continue
            if (times := listed.count(move)) != ruling.legal:
                detail = f"the last move is {'accepted' if ruling.legal else 'refused'}, and listed {times} times"
                found.append(Violation(name="legal-is-accepted", detail=detail))
            for violation in found:
                yield replace(violation, moves=(tried,))

    def _of_attempt(self, before: P, move: M, ruling: Ruling[P]) -> list[Violation]:
        """A search follows few of the illegal moves, so they are checked here, where they are tried."""
        if not (ruling.legal or before.over) and ruling.position == before:
            return []
        found = self.broken(self.move_invariants, before, move, ruling)
        return found if ruling.legal or self.built_in_moves else found + self.invalidity(ruling.position)

    def asymmetry(self, before: P, move: M, ruling: Ruling[P]) -> list[Violation]:
        """Renaming the cards and the seats changes no ruling."""
        renamings = self._renamings(len(before.players)) if self.built_in_moves else ()
        if any(self.changes_ruling(renaming, before, move, ruling) for renaming in renamings):
            return [Violation(name=self.symmetry_name, detail="under other names, the last move gets another ruling")]
        return []

    def changes_ruling(self, renaming: Renaming, before: P, move: M, ruling: Ruling[P]) -> bool:
        """Whether the renamed move gets another ruling in the renamed position, or leads elsewhere."""
        values: Iterable[object] = before, move, ruling.position
        start, renamed_move, end = (self._renamed(renaming, each) for each in values)
        other = self.game.judge(self.rules, cast(P, start), cast(M, renamed_move))
        return _verdict(other) != _verdict(ruling) or other.position != end

    def _rename(self, renaming: Renaming, value: object) -> object:
        return places_of(self.game).renamed(value, renaming.pieces, renaming.seats)


def _verdict(ruling: Ruling[object]) -> object:
    """A ruling without its positions."""
    return ruling.legal, ruling.code, ruling.rule, ruling.steps, [_verdict(play) for play in ruling.plays or ()]


def properties_of(game: Game[R, P, M]) -> type[Properties[R, P, M]]:
    """The class that checks a game's positions and moves."""
    return cast(type[Properties[R, P, M]], game.part("properties"))
