"""What a game tells `check`, `identify`, `diff` and `vectors`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import comb, perm
from typing import Any, Generic, NamedTuple, TypeAlias, cast

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import OPS, Game, M, P, R
from ligretto_spec.spec.core.policy import Policy

from .contents import Contents, Difference
from .places import Pieces
from .questions import Question, Scenario, Step

Ask: TypeAlias = Callable[[Question], Contents | None]
"""Asks the program under test. It returns `None` if there is no answer."""


class Sample(NamedTuple):
    """A question with a program's answer."""

    question: Question
    got: Contents


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What a program's `hello` says that it can do. The defaults are those of a whole engine."""

    ops: frozenset[str] = frozenset(OPS)
    moves: frozenset[str] | None = None
    players: range | None = None
    piles: int | None = None
    lacks: frozenset[str] = frozenset()
    probing: bool = False
    """Set while rule sets are told apart, when some questions are asked that could show no bug."""

    def asks(self, op: str) -> bool:
        """Whether the program can be asked an op. `start` serves for `deal`."""
        return op in self.ops or (op == "deal" and "start" in self.ops)

    def has(self, do: str) -> bool:
        """Whether the program has a kind of move."""
        return self.moves is None or do in self.moves


def lacking(entry: str) -> str:
    """The reason for not asking a question that an entry of `lacks` rules out."""
    return f'the program lacks "{entry}"'


COULD_BE = "could be"
"""The case of a rule that is not applied in a step, but that a program might wrongly apply."""


class Premise(NamedTuple):
    """A rule that has a say in a step. A `case` names the special case of the rule that the step is, if any."""

    rule: str
    case: str = ""

    @property
    def is_special(self) -> bool:
        """Whether it is a special case of its rule."""
        return self.case not in ("", COULD_BE)


@dataclass(frozen=True, kw_only=True, eq=False)
class Habit:
    """A harmless way in which a program can differ from the protocol. One name may have several forms."""

    name: str
    text: str
    """What the program does, as the rest of a sentence that starts with "It"."""


@dataclass(frozen=True, kw_only=True, eq=False)
class MoveHabit(Habit, Generic[R, P, M]):
    """A habit of making another move than the one that was sent."""

    translate: Callable[[R, P, M], Sequence[M]]
    """The moves that the program may make instead. It is empty where the habit has no effect."""


@dataclass(frozen=True, kw_only=True, eq=False)
class StorageHabit(Habit, Generic[R, P, M]):
    """A habit of storing less than a position holds."""

    entry: str
    """What `Conformance.reduce` is told to leave out. Where `lacks` has such an entry, it is that one."""
    signs: Callable[[Step[R, P, M], Contents], Iterable[tuple[str, bool]]]
    """Each situation in a step in which the habit could show, and whether it shows in the program's position."""


@dataclass(frozen=True, kw_only=True)
class Waiver(Generic[R, P, M]):
    """An entry of `lacks` that relaxes a comparison."""

    entry: str
    hides: tuple[str, ...]
    """The rules that it hides, wholly or in their main case."""
    is_tested_by: Callable[[Step[R, P, M]], bool]
    """Whether a program that needs the entry would get this step wrong."""
    unordered: tuple[str, ...] = ()
    """The places whose order it leaves to the program."""


@dataclass(frozen=True, kw_only=True)
class Dealing:
    """What a deal leaves to chance, and what it hides."""

    rule: str
    """The rule that a bad shuffle breaks."""
    hidden: Mapping[str, str] = field(default_factory=dict)
    """The places whose covered cards no view may give away, each with the rule that hides them."""
    own_decks: bool = False
    """Whether each seat has a deck of its own. Its view is then tested only for the other seats' cards."""
    as_drawn: Callable[[str], str] = str
    """A piece without whatever has happened to it since it was drawn."""


@dataclass(frozen=True, kw_only=True)
class Conformance(Generic[R, P, M]):
    """A game's part in testing other programs. Whatever all games do alike is in the package `conformance`."""

    scenarios: Sequence[Scenario[R]]
    is_possible: Callable[[R], Callable[[P], bool]]
    """The test whether these rules could bring about a position, as far as real engines may rely on it."""
    deal_faults: Callable[[R, Question, Contents], Iterable[Difference]]
    """How a program's answer to a `deal` is wrong, each with its rule, the root cause first."""
    dealing: Dealing

    # Blame

    op_rules: Mapping[str, Sequence[str]]
    """The rules that each op other than `play` tests. The first is blamed, unless the answer names another."""
    conservation: str
    """The rule that no card is lost or doubled."""
    frozen: str
    """The rule that no move follows the end. The entry `final-position` of `lacks` hides it."""
    essential: Collection[str]
    """The rules of the centre. No report advises waiving one."""
    premises: Callable[[Step[R, P, M]], Iterable[Premise]]
    """The rules that had a say in a step, or that could have, beyond the `steps` of its ruling."""
    fit_premises: Callable[[R, str, str | None], Iterable[Premise]] = lambda rules, card, top: ()
    """The same for the question whether a card fits a top."""
    was_made: Callable[[Step[R, P, M], Contents], bool | None] = lambda step, got: None
    """Whether a program made a move, given its position. With `None`, any change to the position counts."""
    source: Callable[[Step[R, P, M]], str] = lambda step: ""
    """The name of the place from which a move takes its card."""
    by_source: Collection[str] = ()
    """The rules that can have a separate bug for each source."""
    components: Callable[[Step[R, P, M]], Iterable[Question]] = lambda step: ()
    """Simple questions on which the answer to a step rests. If one of them fails too, the two have one cause."""
    rearranging: Collection[str] = ()
    """The kinds of move from whose result the search for an open move goes on."""
    remedy: M | None = None
    """The move that is legal exactly when the table is stuck."""
    way_on: Callable[[R, P], Sequence[M]] | None = None
    """Moves that show a running round not to be stuck. By default, any legal move does."""

    # What a program may be asked

    skip_reason: Callable[[Step[R, P, M], Limits, bool], str | None] = lambda step, limits, is_last: None
    """Why a program cannot be asked about a step, which may or may not be the last of its question."""
    question_skip_reason: Callable[[R, Question, Limits], str | None] = lambda rules, question, limits: None
    """The same for a question as a whole."""
    absent_moves: Callable[[R], Collection[str]] = lambda rules: ()
    """The kinds of move that these rules never allow. An error in answer to one is not a failure."""
    hints: Callable[[P, M], Data] = lambda position, move: {}
    """The keys that are added to a move, for programs that find cards and piles by their place."""

    # Shuffles and rolls, which programs make for themselves

    chance_codes: Collection[str] = ()
    """The refusals of a shuffle or a roll, which are never provoked."""
    shuffles: Callable[[Step[R, P, M]], bool] = lambda step: False
    """Whether a legal step leaves cards in an order that the program chooses."""
    implied_moves: Callable[[Step[R, P, M], Contents], Iterable[M]] = lambda step, got: ()
    """Such a step's move, with each shuffle that could have led to the program's position."""
    shuffle_odds: Callable[[Step[R, P, M]], float] = lambda step: 1.0
    """The chance that a fair shuffle leaves the cards as much like they were as this step's does."""

    # Habits and waivers

    habits: Sequence[Habit] = ()
    """Those that translate moves do so in this order."""
    waivers: Sequence[Waiver[R, P, M]] = ()
    storage_entries: Sequence[str] = ()
    """The entries of `lacks` that declare a storage habit."""
    reduce: Callable[[R, Contents, Collection[str]], Contents] = lambda rules, contents, entries: contents
    """A position without the parts that these entries of `lacks`, or storage habits, leave out."""
    unsent: Mapping[str, object] = field(default_factory=dict)
    """Values for keys that a program with a habit may leave out of its position."""
    telling: Mapping[str, object] = field(default_factory=dict)
    """Optional values that are the only trace of a policy. In telling rule sets apart, an absent one is this."""
    telling_if_ever_sent: Mapping[str, object] = field(default_factory=dict)
    """The same, for values that a program may keep to itself. They tell only if it has sent them at some time."""

    # Making a question easy to read

    plainer: Callable[[R, Question], Iterable[Question]] = lambda rules, question: ()
    """Steps of shrinking that the places alone cannot give. None may undo another."""
    can_score: Callable[[R, Sequence[int]], bool] = lambda rules, scores: True
    """Whether a round is known to be able to end with these scores."""

    # Telling rule sets apart

    setup: Sequence[str] = ()
    """The options that decide which cards a position has, and in how many places."""
    bounds: Sequence[str] = ()
    """Keys of those that only limit requests. Where a program does not show one, the closest preset's stands."""
    read_setup: Callable[[R, Limits, Ask], tuple[R, Sequence[str]]] = lambda rules, limits, ask: (rules, ())
    """The rules with a program's `setup` options, and those of their keys that could not be seen."""
    probed: Sequence[str] = ()
    """Keys of other options that `read_setup` asks about. One that it saw stays observed if other answers tie."""
    guesses: Callable[[R, str, Sequence[Sample]], Iterable[Policy]] = lambda rules, option, samples: ()
    """Policies for an option whose numbers are read off a program's answers. Each is then tested."""
    canonical: Callable[[R], R] = lambda rules: rules
    """One form for all rule sets that are known to answer alike."""
    as_played: Callable[[R], R] = lambda rules: rules
    """The same for rule sets that also differ in refusal codes, or in positions that never arise."""


AnyConformance: TypeAlias = Conformance[Any, Any, Any]


def order_odds(old: Iterable[Pieces], new: Pieces) -> float:
    """An upper bound on the chance that a fair shuffle leaves as many cards next to their old neighbours."""
    neighbours = {frozenset(pair) for pile in old for pair in pairwise(pile)}
    kept = sum(frozenset(pair) in neighbours for pair in pairwise(new))
    return min(1.0, comb(len(neighbours), kept) * 2.0**kept / perm(len(new), kept))


def in_order_of(cards: Iterable[Any], order: Sequence[str]) -> tuple[Any, ...]:
    """The cards in the order in which a program has them. Those that it lacks come first."""
    places = {card: index for index, card in enumerate(order)}
    return tuple(sorted(cards, key=lambda card: places.get(card, -1)))


def conformance_of(game: Game[R, P, M]) -> Conformance[R, P, M]:
    """How other programs are tested on a game."""
    return cast(Conformance[R, P, M], game.part("conformance"))
