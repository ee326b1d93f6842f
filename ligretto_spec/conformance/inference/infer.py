"""Work out a program's rule set, one option at a time, until no answer speaks for a change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ligretto_spec.conformance.asking import matches
from ligretto_spec.conformance.asking.generate import table_sizes
from ligretto_spec.conformance.programs.examiner import Examiner
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.settings import write_settings
from ligretto_spec.spec.core.policy import Policy, keys_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet, options_of
from ligretto_spec.support.conformance import conformance_of

from .duel import Duels
from .rivals import near_values, other_choices, other_kinds, with_policy

_MOST_PASSES = 4


@dataclass(frozen=True, kw_only=True)
class Inference:
    """A rule set, and what of it the program's answers do not bear out."""

    rules: RuleSet
    undetermined: tuple[str, ...] = ()
    """Options with a kind or a key that could be another, for all that the answers show."""
    doubts: Sequence[RuleSet] = ()
    """The rule sets with those other values."""
    likeness: tuple[RuleSet, RuleSet] | None = None
    """The closest preset, and the rule set with that preset's values where they are undetermined."""


class Detective:
    """Finds the rule set that a program follows."""

    def __init__(self, examiner: Examiner, seed: int, kinds: Sequence[type[Policy]] = ()) -> None:
        self._examiner, self._kinds = examiner, kinds
        self._duels = Duels(examiner, seed)
        self._questions = conformance_of(examiner.game)
        self._options = [each for each in options_of(examiner.game.rule_set) if each.name not in self._questions.setup]
        self._unseen_setup: Sequence[str] = ()

    def identify(self, start: RuleSet | None) -> Inference:
        """What does not show stays as in `start`, or at its default."""
        game, as_played = self._examiner.game, self._questions.as_played
        rules = self.settle(start or registry.default_rules(game.name), [each.name for each in self._options])
        rules = self._nearer_a_preset(rules)
        untold = list(self._untold(rules))
        doubted = [option.name for option in self._options if any(_option(key) == option.name for key, _ in untold)]
        completed = ((preset, self._completed(rules, preset, doubted)) for preset in registry.presets(game))
        preset, likeness = min(completed, key=lambda each: distance(*each))
        rules = self._bounded(rules, preset)
        for name in doubted:
            # Where all values are one game, the preset's is as true as any.
            rival = with_policy(rules, name, getattr(likeness, name))
            rules = rival if rival and as_played(rival) == as_played(rules) else rules
        untold = list(self._untold(rules))
        unseen = [key for key in self._unseen_setup if key not in self._questions.bounds]
        unseen += [key for key, rival in untold if key.endswith(".kind") or as_played(rival) != as_played(rules)]
        canonical = self._questions.canonical
        return Inference(
            rules=rules,
            undetermined=tuple(dict.fromkeys(map(_option, unseen))),
            doubts=[rival for _, rival in untold if canonical(rival) != canonical(rules)],
            likeness=(preset, likeness),
        )

    def settle(self, rules: RuleSet, names: Sequence[str]) -> RuleSet:
        """The rule set with the set-up and the named options as the program's answers have them."""
        examiner, doubts = self._examiner, self._examiner.doubts
        rules, self._unseen_setup = self._questions.read_setup(rules, examiner.hello, examiner.probe)
        options = [option for option in self._options if option.name in names]
        for done in range(_MOST_PASSES):
            before = rules
            for index, option in enumerate(options):
                later = () if done else options[index + 1 :]
                examiner.doubts = [rival for each in later for _, rival in self._kinds_of(rules, each)]
                rules = self._best(rules, option)
            if rules == before:
                break
        examiner.doubts = doubts
        return rules

    def _nearer_a_preset(self, rules: RuleSet) -> RuleSet:
        """Where the answers are split between two kinds, the one that is closer to a preset was more likely meant."""
        presets = registry.presets(self._examiner.game)
        for name in (option.name for option in self._options):
            kind, oddness = type(getattr(rules, name)), _oddness(rules)
            for policy in dict.fromkeys(getattr(preset, name) for preset in presets if oddness):
                rival = with_policy(rules, name, policy) if type(policy) is not kind else None
                if rival and _oddness(rival) < oddness and self._duels.tally(name, rules, rival).is_split:
                    rules = rival
        return rules

    def _best(self, rules: RuleSet, option: Option) -> RuleSet:
        """Tune the keys of the present policy, of each other kind and of each guess, and keep the best."""
        champion = self._tuned(rules, option)
        for start in dict.fromkeys(self._starts(champion, option)):
            if (challenger := with_policy(rules, option.name, start)) and challenger != champion:
                champion = self._winner(option, champion, self._tuned(challenger, option, champion))
        return self._tuned(champion, option)

    def _starts(self, rules: RuleSet, option: Option) -> Iterator[Policy]:
        policy, ask = getattr(rules, option.name), self._examiner.asker(rules)
        if option.name == matches.OPTION:
            yield from matches.measure(option, min(table_sizes(rules, self._examiner.hello), default=2), ask)
        yield from self._questions.measure(rules, option.name, ask)
        yield from other_kinds(option, policy, self._kinds)

    def _tuned(self, rules: RuleSet, option: Option, champion: RuleSet | None = None) -> RuleSet:
        """The best values of the keys that have few. A kind that the champion beats outright needs none."""
        if champion and len(keys_of(type(getattr(rules, option.name)))) == len(keys_of(option.base)):
            tally = self._duels.tally(option.name, champion, rules)
            if tally.holder and not tally.challenger and not tally.neither:
                return rules
        for key in keys_of(type(getattr(rules, option.name))):
            for policy in list(other_choices(getattr(rules, option.name), key)):
                if challenger := with_policy(rules, option.name, policy):
                    rules = self._winner(option, rules, challenger)
        return rules

    def _winner(self, option: Option, holder: RuleSet, challenger: RuleSet) -> RuleSet:
        return challenger if self._duels.tally(option.name, holder, challenger).upsets else holder

    def _kinds_of(self, rules: RuleSet, option: Option) -> Iterator[tuple[str, RuleSet]]:
        for policy in other_kinds(option, getattr(rules, option.name), self._kinds):
            if rival := with_policy(rules, option.name, policy):
                yield f"{option.name}.kind", rival

    def _untold(self, rules: RuleSet) -> Iterator[tuple[str, RuleSet]]:
        """The nearest other rule sets that no answer rules out, each with the key in which it differs."""
        for option in self._options:
            policy = getattr(rules, option.name)
            rivals = list(self._kinds_of(rules, option))
            for key in keys_of(type(policy)):
                near = (with_policy(rules, option.name, other) for other in near_values(policy, key))
                rivals += [(f"{option.name}.{key.name}", rival) for rival in near if rival]
            yield from (each for each in rivals if not self._duels.tally(option.name, rules, each[1]).holds)

    def _completed(self, rules: RuleSet, preset: RuleSet, doubted: Sequence[str]) -> RuleSet:
        """The rule set with a preset's values wherever the answers allow them."""
        result = self._bounded(rules, preset)
        for name in doubted:
            rival = with_policy(rules, name, getattr(preset, name))
            if rival and not self._duels.tally(name, rules, rival).holder:
                result = with_policy(result, name, getattr(preset, name)) or result
        return result

    def _bounded(self, rules: RuleSet, preset: RuleSet) -> RuleSet:
        """The rule set with a preset's limits, where the program showed none of its own."""
        for name, _, key in (each.partition(".") for each in self._unseen_setup if each in self._questions.bounds):
            policy = replace(getattr(rules, name), **{key: getattr(getattr(preset, name), key)})
            rules = with_policy(rules, name, policy) or rules
        return rules


def _option(key: str) -> str:
    return key.partition(".")[0]


def distance(preset: RuleSet, rules: RuleSet) -> tuple[int, int]:
    """In how many options two rule sets differ, and in how many keys."""
    settings = write_settings(preset, rules)
    return len({setting.replace("=", ".").partition(".")[0] for setting in settings}), len(settings)


def closest(rules: RuleSet) -> RuleSet:
    """The preset that is most like a rule set."""
    return min(registry.presets(registry.game_of(rules)), key=lambda preset: distance(preset, rules))


def _oddness(rules: RuleSet) -> int:
    return distance(closest(rules), rules)[0]
