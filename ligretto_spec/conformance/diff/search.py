"""The search for a question that two rule sets answer differently because of one option."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

from ligretto_spec.conformance import generate
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.rivals import with_each
from ligretto_spec.conformance.sheets import with_real_rounds
from ligretto_spec.conformance.shrink import shrink, size
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import answer, failure
from ligretto_spec.protocol.settings import departures
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Limits, conformance_of
from ligretto_spec.support.contents import contents_of
from ligretto_spec.support.places import places_of
from ligretto_spec.support.questions import Question, playing, write_request

_FITS_TRIES = 300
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
        return [(own, next(with_each(own, self.option, [getattr(other, self.option)]), None)) for own, other in pairs]

    def is_masked(self) -> bool:
        """Whether the option is known to make no difference, beside the other options of either."""
        canonical = conformance_of(registry.game_of(self.a)).canonical
        same = [canonical(own) == canonical(crossed) for own, crossed in self.crossed() if crossed]
        return bool(same) and all(same)

    def witness(self) -> Question | None:
        """The smallest witness that the search finds."""
        grader = _Grader(self)
        finds: list[tuple[tuple[bool, ...], int, Question]] = []
        countdown = _FITS_TRIES + _AIMED_TRIES + _OTHER_TRIES
        for question in self._questions():
            if question and (flaws := grader.flaws(question)) is not None:
                finds.append((flaws, len(finds), question))
                countdown = min(countdown, _TRIES_AFTER_A_FIND)
            countdown -= 1
            if not countdown or sum(not any(flaws) for flaws, _, _ in finds) == _FINDS_COMPARED:
                break
        best = [question for flaws, _, question in sorted(finds)[:_FINDS_COMPARED] if flaws == min(finds)[0]]
        shrunk = min(map(grader.shrunk, best), key=grader.rank, default=None)
        return shrunk and with_real_rounds((self.a, self.b), shrunk, grader.is_as_clear_as(shrunk))

    def showing(self, witness: Question) -> "Contest":
        """The contest in which the option alone explains both answers to a witness.

        That is this one, unless another option hides this one on one side. That side then borrows as few as it can.
        """
        (a, a_crossed), (b, b_crossed) = self.crossed()
        if self.option in conformance_of(registry.game_of(a)).setup or any(self.explains(witness)):
            return self
        if a_crossed and _gist(a_crossed, witness) != _gist(a, witness):
            return replace(self, b=_nearest(b, a_crossed, witness))
        return replace(self, a=_nearest(a, b_crossed, witness)) if b_crossed else self

    def explains(self, question: Question) -> list[bool]:
        """For each side, whether taking the other's policy gives it the other's answer."""
        pairs = zip(self.crossed(), (self.b, self.a), strict=True)
        return [bool(crossed and _gist(crossed, question) == _gist(other, question)) for (_, crossed), other in pairs]

    def _questions(self) -> Iterator[Question | None]:
        game = registry.game_of(self.a)
        aimed = generate.scenarios_for(game, self.option)
        if self.option in conformance_of(game).setup:
            yield from (
                Question("deal", players=players) for rules in (self.a, self.b) for players in game.seats(rules)
            )
        for scenarios, tries, tables in (
            # Whether one card fits another is the plainest question of all.
            ([each for each in aimed if each.name == "fits"], _FITS_TRIES, 1),
            (aimed, _AIMED_TRIES, _SMALL_TABLES),
            (generate.scenarios(game), _OTHER_TRIES, None),
        ):
            streams = [
                generate.stream(scenario, rules, generate.table_sizes(rules, Limits())[:tables], side)
                for scenario in scenarios
                for side, rules in enumerate((self.a, self.b))
            ]
            yield from (
                question and self._with_shuffle(question) for question in islice(map(next, cycle(streams)), tries)
            )

    def _with_shuffle(self, question: Question) -> Question:
        """A question that was made for rules that do not shuffle gets the shuffle which the others need."""
        game = registry.game_of(self.a)
        with suppress(InvalidInput):
            for rules in (self.a, self.b) if len(question.moves) == 1 else ():
                position, (move,) = question.position, question.moves
                if game.judge(rules, position, move).code in conformance_of(game).chance_codes:
                    question = playing(position, game.shuffled(rules, position, move, Random(0)))
        return question

    def other_options(self, witness: Question) -> list[str]:
        """The other differing options on which an answer to the witness turns."""
        setup = conformance_of(registry.game_of(self.a)).setup
        others = (replace(self, option=option) for option in departures(self.a, self.b) if option != self.option)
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
        self._game = registry.game_of(contest.a)
        self._conformance = conformance_of(self._game)
        self._judges = [Judge(rules) for rules in (contest.a, contest.b)]

    def flaws(self, question: Question) -> tuple[bool, ...] | None:
        """`None` if it is not a witness. Otherwise, the ways in which it could be clearer, the worst first."""
        (a, a_crossed), (b, b_crossed) = self._crossed
        ours, theirs = _gist(a, question), _gist(b, question)
        invalid = ours is None or theirs is None
        if ours == theirs or (invalid and question.op != "deal") or (not invalid and self._is_a_reshuffle(question)):
            return None
        ours_crossed = _gist(a_crossed, question) if a_crossed else ours
        theirs_crossed = _gist(b_crossed, question) if b_crossed else theirs
        if ours_crossed == ours and theirs_crossed == theirs:
            return None
        explained = ours_crossed == theirs, theirs_crossed == ours
        is_unreal = any(judge.plan(question).skipped for judge in self._judges) and question.op != "deal"
        only_codes = bool(ours and theirs and _outcome(ours) == _outcome(theirs))
        # A deal shows another deck better than a refusal's code does, even where the layout differs too.
        faint = only_codes and self._contest.option in self._conformance.setup
        serious = invalid, faint, len(question.moves) > 1, not any(explained), is_unreal
        return *serious, only_codes, not all(explained), question.op == "legal"

    def _is_a_reshuffle(self, question: Question) -> bool:
        """Whether two deals differ only as two shuffles do."""
        if question.op != "deal":
            return False
        dealt = contents_of(
            places_of(self._game),
            self._game.deal_after(self._contest.b, question.players, question.seed, question.rounds),
        )
        faults = self._conformance.deal_faults(self._contest.a, question, dealt)
        return all(fault.expected == fault.got for fault in faults)

    def rank(self, witness: Question) -> tuple[object, ...]:
        """Smaller for the better of two witnesses."""
        return self.flaws(witness), witness.op != "fits", size(witness)

    def shrunk(self, question: Question) -> Question:
        # The reducer keeps a shuffle in step with the cards, but only under rules that ask for one.
        shuffling = (
            judge.rules for judge in self._judges if any(map(self._conformance.shuffles, judge.plan(question).steps))
        )
        return shrink(next(shuffling, self._contest.a), question, self.is_as_clear_as(question))

    def is_as_clear_as(self, question: Question) -> Callable[[Question], bool]:
        """The test whether another question is a witness with no worse flaws than the last that passed it."""
        best = self.flaws(question)

        def is_as_clear(other: Question) -> bool:
            nonlocal best
            flaws = self.flaws(other)
            if flaws is None or best is None or flaws > best:
                return False
            best = flaws
            return True

        return is_as_clear


def _nearest(target: RuleSet, rules: RuleSet, question: Question) -> RuleSet:
    """The rules with each of the target's policies that leaves their answer as it is."""
    for option in departures(rules, target):
        for nearer in with_each(rules, option, [getattr(target, option)]):
            rules = nearer if _gist(nearer, question) == _gist(rules, question) else rules
    return rules


def is_valid(rules: RuleSet, position: object) -> bool:
    """Whether a position is valid under some rules."""
    try:
        registry.game_of(rules).check_position(rules, position)
    except InvalidInput:
        return False
    return True


def _gist(rules: RuleSet, question: Question) -> Data | None:
    """The answer without the parts that only explain it, or `None` if the question is invalid."""
    try:
        return _stripped(answer(rules, write_request(registry.game_of(rules), rules, question)))
    except InvalidInput:
        return None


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
