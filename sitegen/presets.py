"""A page for each preset, one for each pair of presets, and the matrix of presets against options."""

import re
import tomllib
from collections.abc import Iterator
from itertools import combinations

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.settings import as_word, departures
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.support.conformance import conformance_of

from . import pictures
from .contrast import contrast
from .markup import GAMES, Page, blocks, boxed, fenced, introduction, prose, refer, styled, table
from .questions import Question


def index() -> Page:
    """For each game, its presets, and what each of them sets."""
    parts = [
        "# Presets and options",
        "An *option* is a point on which tables differ, and a *preset* is one choice for every option. "
        "Each preset's page compares it with any other of its game, such as "
        f"{refer('Dutch Blitz with Nerts', 'presets/dutch-blitz-vs-nerts.md')}.",
        "In each game's table of options, a filled cell shows where a preset differs from the first one.",
    ]
    for game in GAMES:
        presets = registry.presets(game)
        rows = (
            [_option_link(game, option.name), *(_cell(rules, option.name) for rules in presets)]
            for option in options_of(game.rule_set)
        )
        parts += [
            f"## {game.title} {{ #{game.name} }}",
            table(("Preset", "Description"), ((_link(rules), prose(_description(rules))) for rules in presets)),
            table(("Option", *map(_link, presets)), rows, "matrix"),
        ]
    return Page(path="presets/index.md", text=blocks(*parts), hide=("navigation", "toc"))


def _link(rules: RuleSet) -> str:
    return refer(rules.name, f"presets/{rules.name}.md")


def _option_link(game: AnyGame, option: str) -> str:
    return refer(f"`{option}`", f"options/{game.name}/{option}.md")


def _cell(rules: RuleSet, option: str) -> str:
    default = registry.default_rules(rules.game)
    if rules.name == default.name:
        return _keys(write_rules(rules)[option])
    changed = departures(default, rules).get(option)
    return refer(_keys(changed), f"{_pair_path(default, rules)}#{option}", "departs") if changed else "·"


def _keys(keys: Data) -> str:
    said = (value if key == "kind" else f"{key} {as_word(value).replace(',', ', ')}" for key, value in keys.items())
    return "<br>".join(map(prose, said))


def _source(rules: RuleSet) -> str:
    return registry.preset_files()[rules.name].read_text(encoding="utf-8")


def _description(rules: RuleSet) -> str:
    return str(tomllib.loads(_source(rules)).get("description", ""))


def _title(rules: RuleSet) -> str:
    """The game's own name, where the preset is named after it: `dutch-blitz` is Dutch Blitz."""
    game = registry.game_of(rules)
    found = re.match(rf"({rules.name.replace('-', ' ')}):", _description(rules), re.IGNORECASE)
    return game.title if rules.name == game.preset else found[1] if found else rules.name


def pages(game: AnyGame, for_site: bool) -> Iterator[Page]:
    """One for each of a game's presets, and one for each pair of them."""
    presets = registry.presets(game)
    yield from (_preset(game, rules) for rules in presets)
    yield from (_pair(game, a, b, for_site) for a, b in combinations(presets, 2))


def _preset(game: AnyGame, rules: RuleSet) -> Page:
    book = refer(f"the rules of {prose(game.title)}", f"rules/{game.name}.md")
    in_words = (
        (_option_link(game, option.name), prose(game.book.words(option.name, getattr(rules, option.name))))
        for option in options_of(game.rule_set)
    )
    text = blocks(
        f"# The preset `{rules.name}`",
        styled(prose(_description(rules)), "lead"),
        styled(f"It sets the options of {book}.{introduction(rules.name)}", "under"),
        _compare_with(game, rules),
        pictures.of_deal(rules, game.seats(rules)[0]),
        "## Every option",
        table(("Option", "In words"), in_words),
        "## The file",
        fenced("toml", _source(rules)),
    )
    return Page(path=f"presets/{rules.name}.md", text=text, label=rules.name, hide=("toc",))


def _compare_with(game: AnyGame, rules: RuleSet, *shown: RuleSet) -> str:
    others = (other for other in registry.presets(game) if other.name not in [each.name for each in (rules, *shown)])
    links = " · ".join(refer(_title(other), _pair_path(rules, other)) for other in others)
    return styled(f"Compare {_title(rules)} with: {links}", "choices") if links else ""


def _pair_path(a: RuleSet, b: RuleSet) -> str:
    """One page serves both orders, and is named in the order of the game's presets."""
    names = [rules.name for rules in registry.presets(registry.game_of(a)) if rules.name in (a.name, b.name)]
    return f"presets/{'-vs-'.join(names)}.md"


def _pair(game: AnyGame, a: RuleSet, b: RuleSet, for_site: bool) -> Page:
    options = [option.name for option in options_of(game.rule_set)]
    differing = [option for option in options if getattr(a, option) != getattr(b, option)]
    same = ", ".join(_option_link(game, option) for option in options if option not in differing)
    parts = [
        f"# {_title(a)} vs {_title(b)}",
        f"The presets {_link(a)} and {_link(b)} differ in {counted(len(differing), 'option')}.",
    ]
    if set(differing) & set(conformance_of(game).setup):
        players = _telling_size(game, a, b)
        deals = (boxed("column", f"**{_title(rules)}**", pictures.of_deal(rules, players)) for rules in (a, b))
        parts.append(boxed("columns", *deals))
    for option in differing:
        parts += _difference(game, option, a, b)
        parts += [contrast(option, {_title(a): a, _title(b): b})] if for_site else []
    parts += ["## Other comparisons", f"They agree on {same}." if same else ""]
    parts += [_compare_with(game, a, b), _compare_with(game, b, a)]
    is_named = all(_title(rules) != rules.name for rules in (a, b))
    return Page(path=_pair_path(a, b), text=blocks(*parts), hide=("navigation",), is_searched=is_named)


def _telling_size(game: AnyGame, a: RuleSet, b: RuleSet) -> int:
    """The fewest players whose deals differ in the sizes of their piles, or else the fewest of all."""

    def sizes(rules: RuleSet, players: int) -> list[int]:
        _, scene = Question(rules=rules, request={"op": "deal", "players": players}).scenes
        return [len(pile.cards) for area in (scene.areas if scene else ()) for pile in area.piles]

    shared = sorted(set(game.seats(a)) & set(game.seats(b)))[:3]
    return next((players for players in shared if sizes(a, players) != sizes(b, players)), shared[0])


def _difference(game: AnyGame, option: str, a: RuleSet, b: RuleSet) -> Iterator[str]:
    """An option in words, as far as the two presets disagree on it."""
    first, second = (write_rules(rules)[option] for rules in (a, b))
    keys = [key for key in {**first, **second} if first.get(key) != second.get(key)]
    yield f"## {option.replace('_', ' ').capitalize()} {{ #{option} }}"
    yield f"{prose(game.book.options[option].text)} Option: {_option_link(game, option)}."
    said = [prose(game.book.words(option, getattr(rules, option), keys)) for rules in (a, b)]
    yield table((_title(a), _title(b)), [said], "pair")
