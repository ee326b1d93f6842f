"""Work out the rules of a program that cannot load a position: play under the best guess, and improve it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from math import prod

from ligretto_spec.conformance import habits, rivals
from ligretto_spec.conformance.infer import RuleInference
from ligretto_spec.conformance.judge import Outcome
from ligretto_spec.conformance.votes import Votes
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet, options_of
from ligretto_spec.support.live import live_play_of

from .games import LiveQuestion
from .pool import LivePool

_MOVES_FOR_EACH_GUESS = 300
_MOST_MOVES = 1200
_BY_CHANCE = 0.01
"""Refusals show a house rule only if a bug would have led to them all less often than this."""


class LiveInference(RuleInference):
    """Asks about options by playing more games."""

    pool: LivePool

    def votes(self, option: str, rival: RuleSet) -> Votes:
        """Games give few chances to tell two rule sets apart, and a bug that refuses many moves can take them all."""
        votes = super().votes(option, rival)
        return votes._replace(holder=0) if votes.holds and self._may_be_a_bug(option, rival) else votes

    def _may_be_a_bug(self, option: str, rival: RuleSet) -> bool:
        """Whether all that speaks against a rival is refusals, of moves that the program often refuses wrongly."""
        if not (rates := self._refusal_rates()):
            return False
        judge, odds = replace(self.judge, rules=rival), {}
        for seen in chain(*self._evidence(option)):
            if (ours := self.judge.outcome(seen)).passed and (theirs := judge.outcome(seen)).failed:
                if not (isinstance(seen.question, LiveQuestion) and ours.steps) or ours.steps[-1].ruling.legal:
                    return False
                # What sets off a bug can last for a whole game, so each game counts once.
                sorts = _sorts(theirs)
                odds[seen.question.transcript, sorts] = max(rates.get(each, 0) for each in sorts)
                if prod(odds.values()) < _BY_CHANCE:
                    return False
        return bool(odds)

    def _refusal_rates(self) -> dict[tuple[str, str], float]:
        """For each kind of move and each rule that it applies: how often a legal one was refused, if ever."""
        outcomes = (self.judge.outcome(seen) for seen in self.pool.observations.values() if seen.question.moves)
        legal = [each for each in outcomes if not each.skipped and each.steps[-1].ruling.legal]
        asked = Counter(chain(*map(_sorts, legal)))
        failed = (each for each in legal if each.failed)
        refused = (each for each in failed if not self.judge.compare(each.steps[-1].before, each.seen.reply)[1])
        return {sort: count / asked[sort] for sort, count in Counter(chain(*map(_sorts, refused))).items()}

    def _ask_about(self, options: Sequence[Option]) -> None:
        if not options:
            return
        pool, is_first = self.pool, not self.pool.transcripts
        if not {option.name for option in options}.isdisjoint(live_play_of(self.judge.game).hidden):
            pool.read_again(self.judge)
        pool.play(self.judge, min(pool.spent + _MOVES_FOR_EACH_GUESS, _MOST_MOVES))
        if is_first:
            self._read_opening()
        self.judge = habits.lenient(pool, self.judge, self._habits)
        super()._ask_about(options)

    def _read_opening(self) -> None:
        """Some options change what an answer means, so that no single step can vote on them. Whole games do."""
        rules = self.judge.rules
        count = cache(lambda each: self.pool.count_right(replace(self.judge, rules=each)))
        for key, others in self._whole_game_rivals():
            counts = {each: count(each) for each in (self.judge.rules, *others)}
            best = max(counts, key=counts.__getitem__)
            self.judge = replace(self.judge, rules=best)
            if list(counts.values()).count(counts[best]) == 1:
                self._unseen_setup = [each for each in self._unseen_setup if each != key]
                self._probed.add(key)
        if self.judge.rules != rules:
            self.pool.read_again(self.judge)

    def _whole_game_rivals(self) -> Iterator[tuple[str, list[RuleSet]]]:
        for option in options_of(type(self.judge.rules)):
            policy = getattr(self.judge.rules, option.name)
            if option.name in live_play_of(self.judge.game).hidden:
                yield f"{option.name}.kind", list(self.other_kinds([option]))
            for key in keys_of(type(policy)):
                if key.choices and f"{option.name}.{key.name}" in self._unseen_setup:
                    near = rivals.near_values(policy, key)
                    yield f"{option.name}.{key.name}", list(rivals.with_each(self.judge.rules, option.name, near))


def _sorts(outcome: Outcome) -> frozenset[tuple[str, str]]:
    step = outcome.steps[-1]
    return frozenset((step.move.do, rule) for rule in step.ruling.steps)
