"""The house rules that are one step away from a rule set, and which of them would change a ruling."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.settings import as_word, write_settings
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import kinds_of, options_of
from ligretto_spec.support.places import Place, places_of

from .table import HouseRules, SharedTable
from .words import plain


@dataclass(frozen=True, kw_only=True)
class Variation:
    """A rule set with one setting changed."""

    setting: str
    option: str
    key: str
    house: HouseRules

    @property
    def words(self) -> str:
        return rule_words(self.house, self.option, self.key)


def rule_words(house: HouseRules, option: str, *keys: str) -> str:
    """What one option says under these rules: all of it, or only these keys."""
    return plain(registry.game_of(house.rules).book.words(option, getattr(house.rules, option), keys or None))


@lru_cache(maxsize=8)
def variations(house: HouseRules) -> list[Variation]:
    """Every other kind and choice, and each number or list that some preset has."""
    rules, found = house.rules, {}
    of_presets = [
        each for preset in registry.presets(registry.game_of(rules)) for each in write_settings(rules, preset)
    ]
    for option in options_of(type(rules)):
        keys = (key for key in keys_of(type(getattr(rules, option.name))) if not key.is_list)
        settings = [f"{option.name}={kind}" for kind in kinds_of(option)]
        settings += [f"{option.name}.{key.name}={as_word(choice)}" for key in keys for choice in key.choices]
        for setting in dict.fromkeys(settings + [each for each in of_presets if each.startswith(f"{option.name}.")]):
            key = setting.partition("=")[0].partition(".")[2] or "kind"
            with suppress(InvalidInput):
                changed = house.changed(setting)
                found[changed.rules] = Variation(setting=setting, option=option.name, key=key, house=changed)
    return [each for changed, each in found.items() if changed != rules]


@lru_cache(maxsize=8)
def deciding(table: SharedTable) -> list[Variation]:
    """The variations under which a table's only move, from the same cards, has another outcome.

    Those that change the verdict come first.
    """
    found = []
    for variation in variations(table.house):
        with suppress(InvalidInput):
            table.game.check_position(variation.house.rules, table.start)
            if _outcome(theirs := table.under(variation.house)) != _outcome(table):
                found.append((_verdicts(theirs) == _verdicts(table), variation))
    return [variation for _, variation in sorted(found, key=lambda each: each[0])]


def _outcome(table: SharedTable) -> object:
    """Scores count once they are final. Before that, every scoring rule would decide every move."""
    return _verdicts(table), table.position, table.scores if table.position.over else ()


def _verdicts(table: SharedTable) -> list[str | None]:
    ruling = table.steps[-1].ruling
    return [each.code for each in ruling.plays or [ruling]]


def agreement(ours: SharedTable, theirs: SharedTable) -> str:
    """How one move's outcomes under two rule sets differ."""
    if _verdicts(ours) != _verdicts(theirs):
        return "The rulings differ."
    if _changes(ours) != _changes(theirs) or (ours.start == theirs.start and ours.position != theirs.position):
        return "The ruling is the same, but what follows differs."
    return "The two agree." if ours.scores == theirs.scores else "The ruling is the same, but the points differ."


def _changes(table: SharedTable) -> object:
    """What a move did, in terms that hold for any deck and layout."""
    places = places_of(table.game)
    sizes = Counter[Place]()
    for sign, position in ((1, table.position), (-1, table.start)):
        for place, _, pile in places.piles_in(position):
            sizes[place] += sign * len(pile)
    return sizes, table.position.over
