"""The habits and the rules that explain a log. Each guess is tested by reading the log again."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ligretto_spec.conformance import habits, matches
from ligretto_spec.conformance.check.settings import Settings, choose_rules
from ligretto_spec.conformance.clients.client import CouldNotRun
from ligretto_spec.conformance.clients.hello import Hello
from ligretto_spec.conformance.clients.replies import read_reply
from ligretto_spec.conformance.compare import WINNERS
from ligretto_spec.conformance.deviations import distance
from ligretto_spec.conformance.infer import Inference, RuleInference
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.settings import departures
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy, keys_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet
from ligretto_spec.spec.core.win import totals
from ligretto_spec.support.conformance import StorageHabit, conformance_of
from ligretto_spec.support.contents import PLAYERS, Contents
from ligretto_spec.support.questions import Question

from .claims import LogJudge
from .sample import LogPool
from .source import Log
from .walk import Walk

_FIRST_LOOK = 400
"""How many lines rank the presets."""
_MOST_REFITS = 4


class Fitting:
    """Reads one log under whichever rules it is given."""

    def __init__(self, log: Log, hello: Hello, settings: Settings) -> None:
        self._log, self._hello, self._settings = log, hello, settings
        names = () if log.record else hello.habits if settings.strict else None
        self._allowed = habits.allowed_habits(Judge(registry.default_rules(hello.game.name), hello.limits), names)

    def walk(self, rules: RuleSet) -> Walk:
        """The whole log, judged with the habits that it shows. A malformed line raises `InvalidInput`."""
        plain = self._settled(LogPool(self._hello), LogJudge(rules, self._hello.limits))
        walk = self._read(plain, most_wrong=0)
        if not walk.pool.wrong:
            return walk
        lenient = Walk(self._log, self._hello, self._lenient(rules))
        with suppress(InvalidInput):
            for _ in lenient.lines():
                pass
        return self._read(self._settled(lenient.pool, lenient.judge))

    def _read(self, judge: LogJudge, most_wrong: int | None = None) -> Walk:
        walk = Walk(self._log, self._hello, judge)
        for _ in walk.lines():
            if most_wrong is not None and walk.pool.wrong > most_wrong:
                break
        return walk

    def _lenient(self, rules: RuleSet) -> LogJudge:
        """A judge that allows every habit, and so can follow an app before its habits are known."""
        stored = tuple(each for each in self._allowed if isinstance(each, StorageHabit))
        others = tuple(each for each in self._allowed if each not in stored)
        return LogJudge(rules, self._hello.limits, habits=stored, possible_habits=others)

    def _settled(self, pool: LogPool, judge: LogJudge) -> LogJudge:
        found = habits.settled(pool, habits.lenient(pool.with_positions(), judge, self._allowed))
        return LogJudge(judge.rules, self._hello.limits, habits=found.habits)

    def presets(self) -> tuple[str, ...]:
        """The names of the presets under which no line is wrong."""
        return tuple(each.name for each in registry.presets(self._hello.game) if self._explains(each))

    def _explains(self, rules: RuleSet) -> bool:
        with suppress(InvalidInput):
            is_near = not self._first_look(rules).wrong
            return is_near and not self.walk(rules).pool.wrong
        return False

    def _first_look(self, rules: RuleSet) -> LogPool:
        walk = Walk(self._log, self._hello, self._lenient(rules))
        with suppress(InvalidInput):
            for _ in islice(walk.lines(), _FIRST_LOOK):
                pass
        return walk.pool

    def identify(self) -> tuple[Walk, Inference]:
        """Start from the preset that explains the most, and change options for as long as that explains more."""
        walk, unseen = self._best_start()
        for _ in range(_MOST_REFITS):
            rules = self.search(walk).refitted() if walk.pool.wrong else walk.judge.rules
            if rules == walk.judge.rules or not (other := self._tried(rules)) or other.pool.right <= walk.pool.right:
                break
            walk = other
        search = self.search(walk)
        inference = search.concluded(self._settings.rules, unseen)
        # Without positions, a value on which no single line votes can still decide what comes later.
        if inference.rules != walk.judge.rules:
            other = self._tried(inference.rules)
            walk = other if other and other.pool.right >= walk.pool.right else walk
        if inference.rules != walk.judge.rules:
            inference = search.concluded(walk.judge.rules, unseen)
            preset = min(registry.presets(self._hello.game), key=lambda each: distance(each, walk.judge.rules))
            inference = replace(inference, rules=walk.judge.rules, preset=preset)
        return walk, inference

    def _tried(self, rules: RuleSet) -> Walk | None:
        with suppress(InvalidInput):
            return self.walk(rules)
        return None

    def _best_start(self) -> tuple[Walk, list[str]]:
        given = [self._settings.rules] if self._settings.rules else []
        presets = [*given, *registry.presets(self._hello.game), *self._claimed()]
        adapted = [self._with_setup(each) for each in presets]
        starts = dict.fromkeys([*presets, *(rules for rules, _ in adapted)])
        looks = {rules: self._first_look(rules).right for rules in starts}
        best: Walk | None = None
        for rules in (rules for rules in starts if looks[rules] == max(looks.values())):
            if (walk := self._tried(rules)) and (best is None or walk.pool.right > best.pool.right):
                best = walk
            if best and not best.pool.wrong:
                break
        best = best or self.walk(max(looks, key=looks.__getitem__))
        return best, next((unseen for rules, unseen in adapted if rules == best.judge.rules), adapted[0][1])

    def _claimed(self) -> list[RuleSet]:
        """The rules that the log names, if they can be read. No preset may have its deck."""
        with suppress(CouldNotRun):
            return [choose_rules(self._hello, Settings(kinds=self._settings.kinds))[0]] if self._hello.claim else []
        return []

    def _with_setup(self, preset: RuleSet) -> tuple[RuleSet, list[str]]:
        """A preset with the deck and the layout of the log's first deal, and the keys that one deal does not show."""
        game, deal = self._hello.game, Contents()
        with suppress(InvalidInput):
            for entry in islice((each for each in self._log.entries(preset) if each.data), 1):
                deal = read_reply(game, preset, Question("deal"), {"position": entry.data.get("position")}).contents
        players = deal.get(PLAYERS, 0)
        rules, unseen = conformance_of(game).read_setup(
            preset,
            replace(self._hello.limits, players=range(players, players + 1) if players else None),
            lambda question: deal if players and question.op == "deal" and question.players == players else None,
        )
        changed = {f"{option}.{key}" for option, keys in departures(preset, rules).items() for key in keys}
        return rules, [key for key in unseen if key not in changed]

    def search(self, walk: Walk) -> "_Search":
        """The search for rules among the lines that a walk kept."""
        judge = replace(walk.judge, limits=replace(walk.judge.limits, probing=True))
        return _Search(walk.pool, judge, self._allowed, 0, self._settings.kinds)


class _Search(RuleInference):
    """Inference that asks nothing."""

    def refitted(self) -> RuleSet:
        self._descend(self.options)
        return self.judge.rules

    def _guesses_at_win(self, option: Option) -> list[Policy]:
        """The highest target, and the number of rounds, at which the log's matches could have ended."""
        won = [each.question.rounds for each in self.pool.observations.values() if each.reply.contents.get(WINNERS)]
        if option.name != matches.OPTION or not won:
            return []
        numbers = min(max(totals(rounds)) for rounds in won), min(map(len, won))
        keys = ((kind, key) for kind in option.kinds for key in keys_of(kind))
        return [kind(**{key.name: n}) for kind, key in keys for n in numbers if key.numbers and n in key.numbers]

    def concluded(self, assumed: RuleSet | None, unseen_setup: list[str]) -> Inference:
        self._unseen_setup = unseen_setup
        return self.conclude(assumed, self.options)
