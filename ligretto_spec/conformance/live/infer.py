"""Work out the rules of a program that cannot load a position: play under the best guess, and improve it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from ligretto_spec.conformance import habits, rivals
from ligretto_spec.conformance.infer import RuleInference
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet, options_of
from ligretto_spec.support.live import live_play_of

from .pool import LivePool

_MOVES_FOR_EACH_GUESS = 300
_MOST_MOVES = 1200


class LiveInference(RuleInference):
    """Asks about options by playing more games."""

    pool: LivePool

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
