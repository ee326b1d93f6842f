"""Visit every position that can be reached, and check the game's invariants and theorems at each."""

from array import array
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.shapes import validate
from ligretto_spec.protocol.values import read_moves, read_position, read_sketch
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.render.terminal import coloured, indented, labelled, scene_lines
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.properties import Violation, properties_of, raised
from ligretto_spec.support.view import view_of

MAX_POSITIONS = 2_000_000
MOST_DEALS = 10_000
_LEAST_MOVE_LIMIT = 100_000
_REPORT_EVERY = 1024


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    """An invariant or a theorem that fails, and a shortest way to see it fail."""

    name: str
    """Such as `conservation`. An exception is `no-exception`."""
    detail: str
    """What went wrong, in words."""
    position: dict[str, Json]
    """Where the search started."""
    moves: list[dict[str, Json]]
    """From there to the fault. With `position` they make a `play` request."""

    def to_json(self) -> dict[str, Json]:
        """The violation as `explore --json` writes it."""
        return asdict(self)


@dataclass(frozen=True, kw_only=True)
class Exploration:
    """What `explore` found. `str` gives the report.

    `if result:` is always true, so test `violations` and `complete`.
    """

    positions: int
    """How many it visited. If it is `complete`, that is how many can be reached."""
    complete: bool
    """False if it stopped at the limit or at a violation."""
    violations: tuple[Counterexample, ...]
    """What failed. Empty if all held."""
    rules: RuleSet = field(repr=False, compare=False)
    """The rules under which it searched."""

    def to_json(self) -> dict[str, Json]:
        """The result as `explore --json` writes it."""
        return {
            "positions": self.positions,
            "complete": self.complete,
            "violations": [each.to_json() for each in self.violations],
            "rules": write_rules(self.rules),
        }

    def __str__(self) -> str:
        return "\n".join(line.plain for line in exploration_lines(self))


def exploration_lines(result: Exploration) -> Iterator[Text]:
    """The report."""
    rules, game = result.rules, registry.game_of(result.rules)
    for fault in result.violations:
        yield Text.assemble(("VIOLATION", "bold red"), "  ", coloured(f"{fault.name}: {fault.detail}"))
        yield from indented(scene_lines(view_of(game).scene(rules, read_position(game, rules, fault.position))))
        moves = enumerate(read_moves(game, rules, fault.moves), start=1)
        yield from indented(labelled(f"move {number}", view_of(game).describe(move)) for number, move in moves)
    count = "1 position" if result.positions == 1 else f"{result.positions:,} positions"
    if result.violations:
        yield Text(f"Stopped after {count}. With --json, the start is given in full.")
    elif result.complete:
        yield Text(f"Complete: {count}, no violation.")
    else:
        yield Text(f"INCOMPLETE: stopped at the limit after {count}, with no violation so far.", "bold yellow")
        yield Text("Raise --max-positions, choose a smaller deck, or start later in the round with --from.")


def explore(
    rules: RulesSource | RuleSet = "ligretto",
    *,
    start: object = None,
    players: int | None = None,
    seed: int | None = None,
    deals: int = 1,
    max_positions: int = MAX_POSITIONS,
    progress: Callable[[int], object] | None = None,
    kinds: Iterable[type[Policy]] = (),
) -> Exploration:
    """Check the invariants and theorems at every position that can be reached, in any game.

    It starts from `start`: a position, its JSON form or a sketch. Without one, it starts from `deals` deals for
    `players` (the fewest, if left out), with seeds counting up from `seed` (0). Positions that several deals reach
    count once. `progress` is called now and then with the number of positions so far. `kinds` are classes of your
    own that the rules may name.
    """
    rule_set = registry.any_rules(rules, kinds)
    game = registry.game_of(rule_set)
    _check_count("max_positions", max_positions, 10**9)
    _check_count("deals", deals, MOST_DEALS)
    if start is None:
        size = game.seats(rule_set)[0] if players is None else players
        with error_context("players"):
            starts = [game.deal(rule_set, size, (seed or 0) + index) for index in range(deals)]
    elif seed is not None or deals != 1:
        raise InvalidInput("a seed and a number of deals cannot go with a starting position. Give one or the other.")
    else:
        starts = [read_start(game, rule_set, start)]
        if players not in (None, size := len(starts[0].players)):
            raise InvalidInput(f"the starting position has {size} players, not {quoted(players)}. Leave players out.")
    return _Search(game, rule_set, max_positions, progress).run(starts)


def _check_count(name: str, value: int, most: int) -> None:
    if type(value) is not int or not 1 <= value <= most:
        raise InvalidInput(f"{name}: expected a whole number from 1 to {most:,}, not {quoted(value)}.")


def read_start(game: AnyGame, rules: RuleSet, start: object) -> Any:
    """A valid position. Data with all the keys of a position, and no "...", must be one: a missing card is an error."""
    if isinstance(start, type(game.deal(rules, game.seats(rules)[0], 0))):
        start = game.wire.write_position(start)
    if not isinstance(start, Mapping):
        raise InvalidInput(f"expected a position or a sketch of {game.title}, not {quoted(start)}.")
    read_closed_sketch = partial(read_sketch, closed=True)
    for key, read in (("position", read_position), ("sketch", read_closed_sketch)):
        if key in start:
            with error_context(key):
                return read(game, rules, start[key])
    try:
        is_whole = '"..."' not in quoted(validate(game.wire.position_shape, start), 2**20)
    except InvalidInput:
        is_whole = False
    return (read_position if is_whole else read_closed_sketch)(game, rules, start)


class _Full(Exception):
    """The limit has been reached, and there is more."""


class _Search:
    """Breadth first. A position is kept whole only while it waits; after that, its identity and the way to it."""

    def __init__(self, game: AnyGame, rules: RuleSet, limit: int, progress: Callable[[int], object] | None) -> None:
        self.game, self.rules, self.limit, self.progress = game, rules, limit, progress
        self.properties = properties_of(game)(game, rules)
        self.seen: set[Hashable] = set()
        self.parents = array("i")
        self.arrivals: list[object] = []
        """The move that led to each position; for a start, the position itself."""
        self.waiting: deque[tuple[int, int, object]] = deque()
        self.found: list[Counterexample] = []

    def run(self, starts: Sequence[object]) -> Exploration:
        complete = True
        try:
            for start in starts:
                self._visit(start, self.properties.identity(start), -1, start, 0)
            # A check may try moves of its own, so the first fault found need not be the nearest.
            while self.waiting and not (self.found and self.waiting[0][1] + 1 >= len(self.found[0].moves)):
                self._expand(*self.waiting.popleft())
        except _Full:
            complete = False
        complete = complete and not self.found
        return Exploration(positions=len(self.seen), complete=complete, violations=(*self.found,), rules=self.rules)

    def _expand(self, index: int, depth: int, position: object) -> None:
        properties, rules, judge = self.properties, self.rules, self.game.judge
        # Where 25! shuffles all lead to one position, the count of positions alone would never stop the search.
        most_moves = max(self.limit, _LEAST_MOVE_LIMIT)
        last: tuple[object, ...] = ()
        try:
            for count, move in enumerate(properties.moves_from(position)):
                if count > most_moves:
                    raise _Full
                last = (move,)
                ruling = judge(rules, position, move)
                faults = properties.of_move(position, move, ruling)
                if faults:
                    self._note(index, last, faults)
                elif (identity := properties.identity(ruling.position)) not in self.seen:
                    self._visit(ruling.position, identity, index, move, depth + 1)
                if self.found and len(self.found[0].moves) <= depth + 1:
                    return
                last = ()
        except _Full:
            raise
        except Exception as error:  # A policy is the user's own code, and may raise anything.
            self._note(index, last, [raised(error)])

    def _visit(self, position: object, identity: Hashable, parent: int, arrival: object, depth: int) -> None:
        if identity in self.seen:
            return
        if (index := len(self.seen)) == self.limit:
            raise _Full
        self.seen.add(identity)
        self.parents.append(parent)
        self.arrivals.append(arrival)
        faults: list[Violation] = []
        try:
            faults.extend(self.properties.of_position(position))
        except Exception as error:
            faults.append(raised(error))
        self._note(index, (), faults)
        self.waiting.append((index, depth, position))
        if self.progress and index % _REPORT_EVERY == 0:
            self.progress(index + 1)

    def _note(self, index: int, last: Sequence[object], faults: Iterable[Violation]) -> None:
        """Keep the faults with the fewest moves, one of each name."""
        for fault in faults:
            start, path = self._way_to(index)
            moves = [self.game.wire.write_move(move) for move in (*path, *last, *fault.moves)]
            if self.found and len(moves) < len(self.found[0].moves):
                self.found.clear()
            if all(len(moves) == len(each.moves) and fault.name != each.name for each in self.found):
                position = self.game.wire.write_position(start)
                self.found.append(Counterexample(name=fault.name, detail=fault.detail, position=position, moves=moves))

    def _way_to(self, index: int) -> tuple[object, list[object]]:
        path = []
        while self.parents[index] >= 0:
            path.append(self.arrivals[index])
            index = self.parents[index]
        return self.arrivals[index], path[::-1]
