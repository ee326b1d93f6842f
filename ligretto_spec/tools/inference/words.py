"""How one rule set departs from another, in plain words."""

from collections.abc import Collection, Iterator

from rich.text import Text

from ligretto_spec import registry
from ligretto_spec.core.policy import keys_of
from ligretto_spec.core.rule_set import RuleSet
from ligretto_spec.formats.settings import departures, write_settings
from ligretto_spec.render.terminal import paragraph

from .infer import closest


def rules_label(rules: RuleSet) -> str:
    """A rule set's name; without one, its closest preset and the way from there."""
    if rules.name:
        return rules.name
    preset = closest(rules)
    settings = write_settings(preset, rules)
    return f"{preset.name} with {', '.join(settings)}" if settings else preset.name


def house_rules(base: RuleSet, rules: RuleSet) -> Iterator[tuple[str, str, str]]:
    """For each option that differs: its name, its values of `--set`, and what they mean."""
    book, settings = registry.game_of(rules).book, write_settings(base, rules)
    for option, keys in departures(base, rules).items():
        own = [each for each in settings if each.startswith((f"{option}=", f"{option}."))]
        words = [book.words(option, getattr(rules, option), keys), *_cautions(rules, option, keys)]
        yield option, " ".join(own), " ".join(words)


def house_rule_lines(base: RuleSet, rules: RuleSet, but: Collection[str] = ()) -> Iterator[Text]:
    """The same as lines, but for options that are in doubt as a whole."""
    rows = [
        (settings, words + " (Not certain.)" * (option in but)) for option, settings, words in house_rules(base, rules)
    ]
    column = min(max((len(settings) for settings, _ in rows), default=0), 26) + 2
    for settings, words in rows:
        if len(settings) + 2 > column:
            yield from paragraph(settings)
            settings = " "
        yield from paragraph(words, settings, column)


def _cautions(rules: RuleSet, option: str, keys: Collection[str]) -> Iterator[str]:
    """A number that is one off a preset's, or has the wrong sign, is more often a slip than a house rule."""
    policy = getattr(rules, option)
    usual = [
        each
        for preset in registry.presets(registry.game_of(rules))
        if type(each := getattr(preset, option)) is type(policy)
    ]
    for name in (key.name for key in keys_of(type(policy)) if key.numbers and not key.is_list and key.name in keys):
        value, known = getattr(policy, name), sorted({getattr(each, name) for each in usual})
        near = [number for number in known if number and (abs(number - value) == 1 or number == -value)]
        if near and value not in known:
            yield f"No preset has {value}: did you mean {near[0]}?"
