"""Work out a program's rules from the pool of its answers.

The rule set is the one that leaves the fewest answers unexplained, found by changing one option at a time. A value is
observed only if the answers tell it from each of its neighbours. The others are taken from the closest preset.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy, keys_of, kind_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet, options_of
from ligretto_spec.support.conformance import Habit, Sample
from ligretto_spec.support.contents import Contents
from ligretto_spec.support.questions import Question

from . import generate, habits, matches, rivals
from .deviations import distance
from .judge import Judge, Observation, Outcome
from .pool import Pool
from .traces import trace_of
from .votes import Votes, count_votes, gain, is_idle

_SCREENINGS = ((8, 12), (30, 3))
"""Rivals are ranked on so many wrong and right answers, and so many go on. The last few are tried on all answers."""


@dataclass(frozen=True, kw_only=True)
class Inference:
    """A rule set, and what of it the program's answers do not bear out."""

    rules: RuleSet
    preset: RuleSet
    """The closest one."""
    unobserved: frozenset[str] = frozenset()
    """Each `option.key` whose value is only assumed. The key `kind` stands for the kind."""
    undetermined: tuple[str, ...] = ()
    """The options of those, unless all their values play alike."""
    doubts: tuple[RuleSet, ...] = ()
    """The rule sets next to this one that no answer rules out."""


class RuleInference:
    """Searches for the rules that explain a pool. `judge` has the best so far."""

    def __init__(
        self, pool: Pool, judge: Judge, allowed: Sequence[Habit], seed: int, kinds: Sequence[type[Policy]]
    ) -> None:
        self._habits = allowed
        self.pool, self.judge, self._seed, self._kinds = pool, judge, seed, kinds
        self.options = [each for each in options_of(type(judge.rules)) if each.name not in judge.conformance.setup]
        self._unseen_setup: Sequence[str] = ()
        self._probed: set[str] = set()
        self._bearing: dict[Observation, tuple[set[str], set[str]]] = {}
        self._votes: dict[object, Votes] = {}
        self._told: set[tuple[Policy, Policy]] = set()
        """Each policy with a neighbour that the answers have ruled out beyond doubt."""
        self._win_guesses: list[Policy] | None = None

    def read_setup(self) -> None:
        """Take the deck and the layout from the program's deals, and start from the preset that is most like those."""
        rules, limits = self.judge.rules, self.judge.limits
        rules, self._unseen_setup = self.judge.conformance.read_setup(rules, limits, self._probe)
        self._probed = set(self.judge.conformance.probed).difference(self._unseen_setup)
        if setup := {name: getattr(rules, name) for name in self.judge.conformance.setup}:
            with suppress(InvalidInput):
                nearest = min(registry.presets(self.judge.game), key=lambda each: distance(each, each.replace(**setup)))
                rules = nearest.replace(**setup)
        self.judge = replace(self.judge, rules=rules)

    def _probe(self, question: Question) -> Contents | None:
        return self.pool.probe(self.judge.rules, question)

    def other_kinds(self, options: Sequence[Option]) -> tuple[RuleSet, ...]:
        """The rule sets that differ from the best so far in the kind of one option."""
        rules = self.judge.rules
        others = ((each, rivals.other_kinds(each, getattr(rules, each.name), self._kinds)) for each in options)
        return tuple(rival for each, policies in others for rival in rivals.with_each(rules, each.name, policies))

    def search(self, options: Sequence[Option], *, asked: bool = False) -> None:
        """Ask about some options and fit the rules to the answers. Each change is then asked about in its turn."""
        changed = [] if asked else list(options)
        for _ in options:
            before = self.judge.rules
            self._ask_about(changed)
            if changed:
                self.judge = habits.lenient(self.pool, self.judge, self._habits)
            self._descend(options)
            changed = [each for each in options if getattr(before, each.name) != getattr(self.judge.rules, each.name)]
            if not changed:
                return
            doubts = [
                rival for option in options for key, rival, is_tie in self._untold(option, only_kinds=True) if is_tie
            ]
            self.judge = replace(self.judge, doubts=tuple(doubts))

    def _ask_about(self, options: Sequence[Option]) -> None:
        """Add questions that aim at some options. Where the rules so far allow none, those of other kinds serve."""
        for option in options:
            for scenario in generate.scenarios_for(self.judge.game, option.name):
                for rules in (self.judge.rules, *self.other_kinds([option])):
                    if self.pool.ask_share(self.judge, scenario, rules, (scenario.share + 1) // 2, self._seed):
                        break

    def _descend(self, options: Sequence[Option]) -> None:
        """Change one option at a time for as long as that explains more answers."""
        tried = {self.judge.rules}
        while True:
            start = self.judge.rules
            for option in options:
                while (better := self._better(option)) and better not in tried:
                    tried.add(better)
                    self.judge = replace(self.judge, rules=better)
            if self.judge.rules == start:
                return

    def _better(self, option: Option) -> RuleSet | None:
        for evidence in self._evidence(option.name):
            outcomes = [each for each in (self.pool.outcome(self.judge, seen) for seen in evidence) if not each.skipped]
            outcomes = [each for each in outcomes if not is_idle(self.judge, each)]
            wrong, right = ([each for each in outcomes if each.passed is passed] for passed in (False, True))
            for rival in self._promising(self._rivals(option, outcomes), wrong, right) if wrong else ():
                if (votes := self.votes(option.name, rival)).rival > votes.holder:
                    return rival
            if outcomes:
                break
        return None

    def _rivals(self, option: Option, outcomes: Sequence[Outcome]) -> list[RuleSet]:
        """Those with a preset's policy come first, so that they win a tie."""
        rules, answered = self.judge.rules, [each.seen for each in outcomes if not each.seen.reply.trouble]
        samples = [Sample(seen.question, seen.reply.contents) for seen in answered]
        guesses = [*self.judge.conformance.guesses(rules, option.name, samples), *self._guesses_at_win(option)]
        policies = rivals.candidates(option, getattr(rules, option.name), guesses, self._kinds)
        usual = [getattr(preset, option.name) for preset in registry.presets(self.judge.game)]
        return list(rivals.with_each(rules, option.name, sorted(policies, key=lambda policy: policy not in usual)))

    def _guesses_at_win(self, option: Option) -> list[Policy]:
        def ask(question: Question) -> Contents | None:
            outcome = self.pool.ask(self.judge, question)
            return outcome.seen.reply.contents if outcome else None

        if option.name == matches.OPTION and self._win_guesses is None:
            players = min(generate.table_sizes(self.judge.rules, self.judge.limits), default=2)
            self._win_guesses = list(matches.measure(option, players, ask))
        return self._win_guesses or [] if option.name == matches.OPTION else []

    def _promising(self, others: list[RuleSet], wrong: Sequence[Outcome], right: Sequence[Outcome]) -> list[RuleSet]:
        judges = [replace(self.judge, rules=rival) for rival in others]
        for sample, kept in _SCREENINGS:
            gains = {judge: gain(judge, wrong, right, sample) for judge in judges}
            judges = sorted(judges, key=gains.__getitem__, reverse=True)[:kept]
        return [judge.rules for judge in judges if gains[judge] > 0]

    def _evidence(self, option: str) -> tuple[list[Observation], list[Observation]]:
        """The answers that an option bears on directly, and those that rest on it, each in a random order."""
        direct, indirect = [], []
        for seen in list(self.pool.observations.values()):
            if seen not in self._bearing:
                try:
                    self._bearing[seen] = self._options_of(seen)
                except InvalidInput:
                    continue  # It was asked under another deck or layout.
            if option in self._bearing[seen][0]:
                direct.append(seen)
            elif option in self._bearing[seen][1]:
                indirect.append(seen)
        Random(0).shuffle(direct)
        return direct, indirect

    def _options_of(self, seen: Observation) -> tuple[set[str], set[str]]:
        judge, question, book = self.judge, seen.question, self.judge.game.book
        if question.op == "legal":
            return set(), set(book.options)
        steps = (seen.steps or judge.plan(question).steps) if len(question.moves) < 4 else ()
        if question.moves and not steps:
            return set(), set()
        trace = trace_of(judge, question, steps)
        rules = {premise.rule for premise in trace.premises} | {rule for step in steps for rule in step.ruling.steps}
        for step in steps[-1:] if judge.limits.moves else ():
            # A kind of move that the program does not list shows only where a habit makes it.
            made = (move for move in judge.readings(step.before, step.move) if not judge.limits.has(move.do))
            rules |= {rule for move in made for rule in judge.step(step.before, move).ruling.steps}
        own, beneath = (
            {option for rule in each for option in book.rules[rule].options}
            for each in (rules, book.rules[trace.rule].rests_on)
        )
        if question.op == "stuck":
            return set(), own | beneath
        return (own | beneath, set()) if question.op == "fits" else (own, beneath)

    def votes(self, option: str, rival: RuleSet) -> Votes:
        """What the pool says for the best rule set so far, and for a rival that differs from it in one option."""
        key = self.judge.rules, rival, len(self.pool.observations)
        if key not in self._votes:
            judge = replace(self.judge, rules=rival)
            self._votes[key] = count_votes(self.pool, self.judge, judge, self._evidence(option))
        return self._votes[key]

    def conclude(self, assumed: RuleSet | None, options: Sequence[Option]) -> Inference:
        """Take what was not observed from `assumed`, or else from the closest preset."""
        conformance, found = self.judge.conformance, self.judge.rules
        untold = list(chain.from_iterable(map(self._untold, options)))
        unobserved = frozenset([*self._unseen_setup, *(key for key, _, _ in untold)])
        completed = {preset: self._completed(preset, unobserved) for preset in registry.presets(self.judge.game)}
        preset = min(completed, key=lambda each: distance(each, completed[each]))
        rules = self._completed(assumed, unobserved) if assumed else completed[preset]
        listed = [key for key in self._unseen_setup if key not in conformance.bounds]
        listed += [
            key
            for key, rival, _ in untold
            if key.endswith(".kind") or conformance.as_played(rival) != conformance.as_played(found)
        ]
        names = [key.partition(".")[0] for key, _, is_tie in untold if is_tie]
        tied = [getattr(rival, key.partition(".")[0]) for key, rival, is_tie in untold if is_tie]
        doubts = [
            each
            for option, policy in zip(names, tied, strict=True)
            for each in rivals.with_each(rules, option, [policy, getattr(found, option)])
        ]
        return Inference(
            rules=rules,
            preset=preset,
            unobserved=unobserved,
            undetermined=tuple(dict.fromkeys(key.partition(".")[0] for key in listed)),
            doubts=tuple(
                each for each in dict.fromkeys(doubts) if conformance.canonical(each) != conformance.canonical(rules)
            ),
        )

    def _untold(self, option: Option, *, only_kinds: bool = False) -> Iterator[tuple[str, RuleSet, bool]]:
        """Each key that the answers do not tell from a neighbouring value, that rival, and whether they say nothing."""
        rules, policy = self.judge.rules, getattr(self.judge.rules, option.name)
        neighbours = [("kind", rival) for rival in self.other_kinds([option])]
        for key in () if only_kinds else keys_of(type(policy)):
            neighbours += [
                (key.name, each) for each in rivals.with_each(rules, option.name, rivals.near_values(policy, key))
            ]
        numbers = {key.name for key in keys_of(type(policy)) if key.numbers and kind_of(type(policy))}
        as_played = self.judge.conformance.as_played
        for name, rival in neighbours:
            is_alike, pair = as_played(rival) == as_played(rules), (policy, getattr(rival, option.name))
            if pair in self._told and not is_alike:
                continue
            votes = Votes() if is_alike else self.votes(option.name, rival)
            if votes.holds and votes.is_decisive:
                self._told.add(pair)
            if not votes.holds and (any(votes) or f"{option.name}.{name}" not in self._probed):
                yield f"{option.name}.{name}", rival, not any(votes)
            if name in numbers and any(votes) and not votes.holds:
                # The program does not play a kind whose own number cannot be found.
                yield from (
                    (f"{option.name}.{each}", rival, False)
                    for each in ("kind", *(key.name for key in keys_of(type(policy))))
                )

    def _completed(self, source: RuleSet, unobserved: frozenset[str]) -> RuleSet:
        """The rules that were found, with another rule set's values wherever the answers allow them."""
        found = result = self.judge.rules
        for option in options_of(type(found)):
            keys = {key.partition(".")[2] for key in unobserved if key.startswith(f"{option.name}.")}
            if option not in self.options:
                keys = {key for key in keys if f"{option.name}.{key}" in self.judge.conformance.bounds}
            policy = rivals.merged(getattr(found, option.name), getattr(source, option.name), keys) if keys else None
            if policy and (option not in self.options or self._is_allowed(option.name, policy)):
                result = next(rivals.with_each(result, option.name, [policy]), result)
        return result

    def _is_allowed(self, option: str, policy: Policy) -> bool:
        others = rivals.with_each(self.judge.rules, option, [policy])
        return not any(self.votes(option, rival).holds for rival in others)
