"""How one rule set deviates from another, in plain words."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.settings import departures, write_settings
from ligretto_spec.render.terminal import paragraph
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import RuleSet

_WIDEST_LABEL = 26
_MOST_SETTINGS_IN_A_LABEL = 3


def distance(preset: RuleSet, rules: RuleSet) -> tuple[int, int]:
    """In how many options two rule sets differ, and in how many keys."""
    changed = departures(preset, rules)
    return len(changed), sum(map(len, changed.values()))


def closest(rules: RuleSet) -> RuleSet:
    """The preset that is most like a rule set."""
    return min(registry.presets(registry.game_of(rules)), key=lambda preset: distance(preset, rules))


def rules_label(rules: RuleSet) -> str:
    """A rule set's name; without one, its closest preset and the way from there."""
    if rules.name:
        return rules.name
    preset = closest(rules)
    settings = write_settings(preset, rules)
    if len(settings) > _MOST_SETTINGS_IN_A_LABEL:
        return f"{preset.name} with {counted(len(departures(preset, rules)), 'option')} changed"
    return f"{preset.name} with {', '.join(settings)}" if settings else preset.name


@dataclass(frozen=True, kw_only=True)
class HouseRule:
    """One option in which a rule set deviates from another."""

    option: str
    """The option's name."""
    set: tuple[str, ...]
    """The values of `--set` that make the change."""
    text: str
    """What they mean."""


def write_house_rules(listed: Sequence[HouseRule]) -> list[Json]:
    """House rules as `--json` writes them."""
    return [{"option": each.option, "set": [*each.set], "text": each.text} for each in listed]


def house_rules(base: RuleSet, rules: RuleSet, unobserved: Collection[str] = ()) -> Iterator[HouseRule]:
    """One for each option that differs, leaving out the keys that were not observed."""
    book, settings = registry.game_of(rules).book, iter(write_settings(base, rules))
    for option, changed in departures(base, rules).items():
        own = dict(zip(changed, settings, strict=False))
        if keys := [key for key in changed if f"{option}.{key}" not in unobserved]:
            words = [book.words(option, getattr(rules, option), keys), *_cautions(rules, option, keys)]
            yield HouseRule(option=option, set=tuple(own[key] for key in keys), text=" ".join(words))


def house_rule_lines(listed: Sequence[HouseRule]) -> Iterator[Text]:
    """The settings in one column, and their meaning in the next. Long settings get a line of their own."""
    labels = [" ".join(each.set) for each in listed]
    column = min(max(map(len, labels), default=0), _WIDEST_LABEL) + 2
    for label, each in zip(labels, listed, strict=True):
        if len(label) > _WIDEST_LABEL:
            yield from [*paragraph(label), *paragraph(each.text, "", column)]
        else:
            yield from paragraph(each.text, label, column)


def _cautions(rules: RuleSet, option: str, keys: Collection[str]) -> Iterator[str]:
    """Numbers that are more often a mistake than a house rule: one off a preset's, of the wrong sign, or too many."""
    policy, presets = getattr(rules, option), registry.presets(registry.game_of(rules))
    usual = [each for preset in presets if type(each := getattr(preset, option)) is type(policy)]
    for key in (key for key in keys_of(type(policy)) if key.numbers and key.name in keys and usual):
        value, known = getattr(policy, key.name), [getattr(each, key.name) for each in usual]
        if key.is_list and len(value) > max(map(len, known)):
            yield "No preset has so many entries: did you mean the later ones?"
        near = [] if key.is_list else [each for each in known if each and (abs(each - value) == 1 or each == -value)]
        if near and value not in known:
            yield f"No preset has {key.name} = {value}: did you mean {near[0]}?"
