"""The search for a question that two rule sets answer differently because of one option."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

from ligretto_spec.conformance.asking import generate
from ligretto_spec.conformance.asking.shrink import shrink
from ligretto_spec.conformance.asking.trials import WHOLE_ENGINE, size, trial_of
from ligretto_spec.conformance.inference.rivals import with_policy
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import answer, failure
from ligretto_spec.protocol.settings import departures
from ligretto_spec.protocol.values import read_move, read_position
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Trial, conformance_of

_AIMED_TRIES = 700
_OTHER_TRIES = 1500
_TRIES_AFTER_A_FIND = 120
_FINDS_COMPARED = 3
_SMALL_TABLES = 3
_EXPLANATIONS = ("steps", "message")


@dataclass(frozen=True, kw_only=True)
class Contest:
    """Two rule sets, and the option in question."""

    option: str
    a: RuleSet
    b: RuleSet

    def crossed(self) -> list[tuple[RuleSet, RuleSet | None]]:
        """Each rule set, and the same with the other's policy if that is a rule set."""
        pairs = ((self.a, self.b), (self.b, self.a))
        return [(own, with_policy(own, self.option, getattr(other, self.option))) for own, other in pairs]

    def is_masked(self) -> bool:
        """Whether the option is known to make no difference, beside the other options of either."""
        canonical = conformance_of(registry.game_of(self.a)).canonical
        same = [canonical(own) == canonical(crossed) for own, crossed in self.crossed() if crossed]
        return bool(same) and all(same)

    def witness(self) -> Data | None:
        """The smallest witness that the search finds."""
        grader = _Grader(self)
        finds: list[tuple[tuple[bool, ...], int, Data]] = []
        countdown = _AIMED_TRIES + _OTHER_TRIES
        for request in self._questions():
            if request and (flaws := grader.flaws(request)) is not None:
                finds.append((flaws, len(finds), request))
                countdown = min(countdown, _TRIES_AFTER_A_FIND)
            countdown -= 1
            if not countdown or sum(not any(flaws) for flaws, _, _ in finds) == _FINDS_COMPARED:
                break
        best = [request for flaws, _, request in sorted(finds)[:_FINDS_COMPARED] if flaws == min(finds)[0]]
        return min(map(grader.shrunk, best), key=size, default=None)

    def _questions(self) -> Iterator[Data | None]:
        game = registry.game_of(self.a)
        aimed = generate.scenarios_for(game, self.option)
        if self.option in conformance_of(game).setup:
            yield from (generate.deal(players, 0) for rules in (self.a, self.b) for players in game.seats(rules))
        for scenarios, tries, tables in (
            (aimed, _AIMED_TRIES, _SMALL_TABLES),
            (generate.scenarios(game), _OTHER_TRIES, None),
        ):
            streams = [
                generate.stream(scenario, rules, generate.table_sizes(rules, WHOLE_ENGINE)[:tables], side)
                for scenario in scenarios
                for side, rules in enumerate((self.a, self.b))
            ]
            yield from (request and self._with_chance(request) for request in islice(map(next, cycle(streams)), tries))

    def _with_chance(self, request: Data) -> Data:
        """A question that was made for rules that do not shuffle gets the shuffle which the others need."""
        game = registry.game_of(self.a)
        if len(request.get("moves", ())) != 1 or not conformance_of(game).chance_codes or "card" in request["moves"][0]:
            return request
        with suppress(InvalidInput):
            position, move = (
                read_position(game, self.a, request["position"]),
                read_move(game, self.a, request["moves"][0]),
            )
            for rules in (self.a, self.b):
                if game.judge(rules, position, move).code in conformance_of(game).chance_codes:
                    move = game.shuffled(rules, position, move, Random(0))
            return {**request, "moves": [game.wire.write_move(move)]}
        return request

    def accomplices(self, witness: Data) -> list[str]:
        """The other differing options on which an answer to the witness turns."""
        others = (replace(self, option=option) for option in departures(self.a, self.b) if option != self.option)
        setup = conformance_of(registry.game_of(self.a)).setup
        return [
            other.option
            for other in others
            if other.option not in setup
            and self.option not in setup
            and any(crossed and _gist(crossed, witness) != _gist(own, witness) for own, crossed in other.crossed())
        ]


class _Grader:
    def __init__(self, contest: Contest) -> None:
        self._contest, self._crossed = contest, contest.crossed()
        self._questions = conformance_of(registry.game_of(contest.a))

    def flaws(self, request: Data) -> tuple[bool, ...] | None:
        """`None` if it is no witness; else the ways in which it could be clearer, the worst first."""
        (a, a_crossed), (b, b_crossed) = self._crossed
        ours, theirs = _gist(a, request), _gist(b, request)
        invalid = ours is None or theirs is None
        if ours == theirs or (invalid and request["op"] != "deal") or self._is_a_reshuffle(request, ours, theirs):
            return None
        changed = _gist(a_crossed, request) if a_crossed else ours
        if changed == ours and (_gist(b_crossed, request) if b_crossed else theirs) == theirs:
            return None
        position: Data = request.get("position", {})
        impossible = bool(position) and not all(self._questions.is_possible(rules, position) for rules in (a, b))
        if "rounds" in request and ours:
            impossible = bool(self._questions.unfair(Trial(rules=a, request=request, expected=ours)))
        codes = [ruling.get("code") for each in (ours, theirs) if each for ruling in each.get("rulings", ())]
        unshuffled = any(code in self._questions.chance_codes for code in codes)
        only_codes = bool(ours and theirs and _outcome(ours) == _outcome(theirs))
        # A deal shows another deck better than a refusal's code does, even where the layout differs too.
        faint = only_codes and self._contest.option in self._questions.setup
        return invalid, faint, changed != theirs, impossible, unshuffled, only_codes, request["op"] == "legal"

    def _is_a_reshuffle(self, request: Data, ours: Data | None, theirs: Data | None) -> bool:
        """Whether two deals differ only as two shuffles do."""
        if request["op"] != "deal" or not (ours and theirs):
            return False
        return not self._questions.deal_faults(self._contest.a, request["players"], theirs["position"])

    def shrunk(self, request: Data) -> Data:
        best = self.flaws(request)

        def no_worse(other: Data) -> bool:
            flaws = self.flaws(other)
            return flaws is not None and best is not None and flaws <= best

        small = shrink(self._contest.a, request, no_worse)
        trial = trial_of(self._contest.a, small)
        return trial.request if trial else small


def _gist(rules: RuleSet, request: Data) -> Data | None:
    """The answer without the parts that only explain it."""
    try:
        result = answer(rules, request)
    except InvalidInput:
        return None
    return _stripped(result)


def _outcome(data: Data) -> Data:
    return {key: value for key, value in data.items() if key not in ("rulings", "code", "rule")}


def _stripped(data: Data) -> Data:
    return {
        key: [_stripped(each) for each in value] if key in ("rulings", "plays") else value
        for key, value in data.items()
        if key not in _EXPLANATIONS
    }


def answer_or_error(rules: RuleSet, request: Data) -> Data:
    """The oracle's answer, as the protocol gives it."""
    try:
        return answer(rules, request)
    except InvalidInput as error:
        return {"error": failure(error)["error"]}
