"""Which games and presets there are."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet

from .game import AnyGame, Game, M, P, R
from .policies import check_kinds
from .rule_sets import RulesReader, RulesSource

GAMES = (
    "ligretto",
    "idiot",
    "dice",
    "stress",
)  # fmt: skip
"""One line for each game's folder in `spec` and `support`. The first is the game of a rule set that names none."""


@cache
def game_named(name: str) -> AnyGame:
    """A registered game, imported when first needed."""
    game: AnyGame = import_module(f"ligretto_spec.support.{name}.game").GAME
    return game


def game_of(rules: RuleSet) -> AnyGame:
    """The game that a rule set is for."""
    return game_named(rules.game)


@cache
def preset_files() -> Mapping[str, Path]:
    """The file of each preset. A wheel carries them inside the package; a checkout has them beside it."""
    packaged = Path(__file__).parent.parent / "_variants"
    folder = packaged if packaged.is_dir() else packaged.parent.parent / "variants"
    return {path.stem: path for path in sorted(folder.glob("*.toml"), key=lambda path: path.stem)}


@cache
def preset(name: str) -> RuleSet:
    """A preset's rules."""
    return reader().read(preset_files()[name], Path())


def presets(game: AnyGame) -> list[RuleSet]:
    """A game's presets, the one with the defaults first."""
    own = [rules for rules in map(preset, preset_files()) if rules.game == game.name]
    return sorted(own, key=lambda rules: rules.name != game.preset)


def reader(kinds: Iterable[type[Policy]] = (), game: str = GAMES[0]) -> RulesReader:
    """A reader of rule sets that knows every game and preset, and these kinds of a user's."""
    check_kinds(own := tuple(kinds))
    return RulesReader(presets=preset_files(), games=GAMES, defaults=default_rules, game=game, kinds=own)


def default_rules(name: str = GAMES[0]) -> RuleSet:
    """A game's default preset, without reading its file."""
    game = game_named(name)
    rules: RuleSet = game.rule_set(name=game.preset)
    return rules


def any_rules(source: RulesSource | RuleSet, kinds: Iterable[type[Policy]] = ()) -> RuleSet:
    """A rule set of whichever game it names."""
    return reader(kinds).read(source, Path())


def rules_for(game: Game[R, P, M], source: RulesSource | RuleSet, kinds: Iterable[type[Policy]] = ()) -> R:
    """A rule set that must be of this game."""
    rules = reader(kinds, game.name).read(source, Path())
    if not isinstance(rules, game.rule_set):
        other = game_of(rules)
        raise InvalidInput(f"these are rules of {other.title}, not of {game.title}. Use {other.module}.load_rules.")
    return rules
