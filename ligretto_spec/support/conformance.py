"""What a game tells `check`, `identify`, `diff` and `vectors`. A question is a request with a whole position."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Generic, TypeAlias, cast

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import OPS, Game, M, P, R
from ligretto_spec.spec.core.policy import Policy

Ask: TypeAlias = Callable[[Data], Data | None]
"""Put a request to the program under test. There is no answer if it cannot take it, or fails to answer."""


@dataclass(frozen=True, kw_only=True)
class Hello:
    """What a program says that it can do. The defaults are those of a whole engine."""

    ops: frozenset[str] = frozenset(OPS)
    moves: frozenset[str] | None = None
    players: range | None = None
    piles: int | None = None
    lacks: frozenset[str] = frozenset()

    def has(self, do: str) -> bool:
        """Whether it has a move."""
        return self.moves is None or do in self.moves


@dataclass(frozen=True, kw_only=True)
class Trial(Generic[R]):
    """A question for one program, with the oracle's answer."""

    rules: R
    request: Data
    expected: Data
    hello: Hello = field(default_factory=Hello)
    wary: bool = False
    """Set while telling rule sets apart, when what `check` lets pass must count: a shuffle that shuffles nothing."""

    @property
    def rulings(self) -> list[Data]:
        """The expected rulings, those within a race too."""
        return [each for ruling in self.expected.get("rulings", ()) for each in (ruling, *ruling.get("plays", ()))]


@dataclass(frozen=True, kw_only=True)
class Difference:
    """One part of an answer that is not as expected, in words."""

    part: str
    expected: str
    got: str
    rule: str = ""
    """The rule at fault, where the part alone tells it."""


@dataclass(frozen=True, kw_only=True)
class Scenario(Generic[R]):
    """A maker of questions that aims at one corner."""

    name: str
    make: Callable[[R, Random, int], Data | None]
    """Given rules, chance and the number of players. It may miss: `None` and invalid requests are dropped."""
    options: tuple[str, ...] = ()
    """The options whose kinds and keys its questions can tell apart."""
    share: int = 50
    """How many questions it gives to a default run of `check`."""
    crowded: bool = False
    """Whether it is for large tables. Most questions have small ones."""


class Conformance(ABC, Generic[R]):
    """A game's part in testing other programs.

    The tools see to the rest: `deal` and match questions, `hello`'s ops, moves, players and refusal codes,
    comparing everything but positions, and dropping moves from a question.
    """

    scenarios: Sequence[Scenario[R]]
    op_rules: ClassVar[Mapping[str, Sequence[str]]]
    """The rules that each op other than `play` tests. The first is blamed, unless the answer names another."""
    allowances: ClassVar[Sequence[str]] = ()
    """Entries of `lacks` that this game's methods honour, beyond refusal codes, `final-position` and `ties`."""
    touchstones: ClassVar[Mapping[str, str]] = {}
    """For an allowance that would excuse many bugs: a rule that a program which needs it breaks most of the time."""
    chance_codes: ClassVar[Sequence[str]] = ()
    """Refusals of a shuffle or a roll. Programs make their own, so these are never provoked."""
    setup: ClassVar[Sequence[str]] = ()
    """The options that decide which cards a position has, and in how many places."""
    bounds: ClassVar[Sequence[str]] = ()
    """Keys of those that only limit requests. Where a program does not show one, the closest preset's stands."""

    @abstractmethod
    def differences(self, trial: Trial[R], got: Data) -> list[Difference]:
        """How the position that a program gave for `play` is wrong. It has the right shape, and may be invalid."""

    @abstractmethod
    def deal_faults(self, rules: R, players: int, got: Data) -> list[Difference]:
        """How a program's deal is wrong, each with its rule, the root cause first. It has the right shape."""

    @abstractmethod
    def simpler(self, rules: R, request: Data) -> Iterator[Data]:
        """Questions like one with a position, but plainer; the boldest first. Invalid ones are dropped."""

    @abstractmethod
    def suspects(self, trial: Trial[R], got: Data | None, wrong: Sequence[Difference]) -> Sequence[str]:
        """The rule to blame for a shrunk `play` question, given the program's position if it gave one.

        After it come rules whose bugs could look the same. Where one of them fails by itself, this failure joins it.
        """

    def blame(self, trial: Trial[R]) -> Sequence[str]:
        """The same for a shrunk question of another op, other than `deal` and `legal`."""
        return [trial.expected.get("rule") or self.op_rules[trial.request["op"]][0]]

    def is_possible(self, rules: R, position: Data) -> bool:
        """Whether a valid position could arise in play, as far as real engines may rely on it."""
        return True

    def unfair(self, trial: Trial[R]) -> str | None:
        """Why this program cannot be asked this question: a shuffle before the last move, an allowance, a limit."""
        return None

    def is_foreign(self, trial: Trial[R]) -> bool:
        """Whether it tries a move that these rules do not have. Only a wrong position then counts, not an error."""
        return False

    def hinted(self, rules: R, request: Data) -> Data:
        """The request as it is sent, with hints in its moves."""
        return request

    def move_key(self, trial: Trial[R], move: Data) -> Hashable:
        """Equal for moves that `legal` may list as one. The move is in the form that we write."""
        return repr(move)

    def components(self, trial: Trial[R]) -> Iterable[tuple[Data, Sequence[str]]]:
        """Simple questions on which a failed one's answer rests, each with the rules whose bugs would explain both."""
        return ()

    def covers(self, trial: Trial[R]) -> Iterable[str]:
        """Rules that a question tests, beyond its op's and those in its rulings' steps."""
        return ()

    def read_setup(self, rules: R, hello: Hello, ask: Ask) -> tuple[R, Sequence[str]]:
        """The rules with a program's `setup` options, and those of their keys that could not be seen.

        Here `ask` sends any request as it is, and hands back an `error` too.
        """
        return rules, ()

    def measure(self, rules: R, option: str, ask: Ask) -> Iterable[Policy]:
        """Guesses at an option's numbers or lists, read off a program's answers. Each is then tested."""
        return ()

    def canonical(self, rules: R) -> R:
        """One form for all rule sets that are known to answer alike: masked options are at their defaults."""
        return rules

    def as_played(self, rules: R) -> R:
        """The same for rule sets that differ only in refusal codes, or in positions that never arise."""
        return self.canonical(rules)


def differing(expected: Mapping[str, object], got: Mapping[str, object]) -> list[Difference]:
    """The parts of `got` that are not as expected. A part is a pile, as a list of names, or any plain value."""
    return [
        Difference(part=part, expected=_words(expected.get(part), value), got=_words(value, expected.get(part)))
        for part, value in got.items()
        if value != expected.get(part)
    ]


def _words(value: object, other: object) -> str:
    """A value in words. Of a long pile, the stretch in which it first and last differs from the other."""
    if not isinstance(value, list | tuple):
        return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    if len(value) <= 6 or not isinstance(other, list | tuple):
        return " ".join(map(str, value)) or "empty"
    start = max(0, _shared(value, other) - 1)
    end = max(start + 2, len(value) - max(0, _shared(value[::-1], other[::-1]) - 1))
    middle = [*map(str, value[start:end])]
    if len(middle) > 8:
        middle[3:-4] = [f"({len(middle) - 7})"]
    return " ".join([f"({start})"] * (start > 0) + middle + [f"({len(value) - end})"] * (end < len(value)))


def _shared(these: Sequence[object], those: Sequence[object]) -> int:
    pairs = zip(these, those, strict=False)
    return next((index for index, (this, that) in enumerate(pairs) if this != that), min(len(these), len(those)))


def conformance_of(game: Game[R, P, M]) -> Conformance[R]:
    """How other programs are tested on a game."""
    return cast(Conformance[R], game.part("conformance"))
