"""A page for each preset, and the matrix of presets against options."""

import tomllib
from collections.abc import Iterator, Sequence
from html import escape

from ligretto_spec.conformance.diff import Disagreement, diff
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.settings import as_word, departures
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.support.conformance import conformance_of

from .figures import comparison, deal_figure
from .markup import Page, blocks, code, fenced, introduction, link, table, tag, words
from .questions import Question, with_shuffles


def index(games: Sequence[AnyGame]) -> Page:
    """For each game, its presets against its options."""
    parts = [
        "# Presets and options",
        "An *option* is a point on which tables differ, and a *preset* is one choice for every option. "
        "A filled cell is where a preset departs from its game's first, and leads to a position that shows it.",
    ]
    for game in games:
        presets = registry.presets(game)
        head = ("Option", *(link(escape(rules.name), f"presets/{rules.name}.md") for rules in presets))
        rows = (
            [_option_link(game, option.name), *(_cell(rules, option.name) for rules in presets)]
            for option in options_of(game.rule_set)
        )
        parts += [f"## {game.title} {{ #{game.name} }}", table(head, rows, "matrix")]
    return Page(
        path="presets/index.md",
        text=blocks(*parts),
        place=("Variants", "Presets and options"),
        hide=("navigation", "toc"),
    )


def _option_link(game: AnyGame, option: str) -> str:
    return link(code(option), f"options/{game.name}/{option}.md")


def _cell(rules: RuleSet, option: str) -> str:
    default = registry.default_rules(rules.game)
    if rules.name == default.name:
        return tag("span", "default", _keys(write_rules(rules)[option]))
    if changed := departures(default, rules).get(option):
        return link(_keys(changed), f"presets/{rules.name}.md#{option}", "departs")
    return '<span class="as-default" role="img" aria-label="the same">·</span>'


def _keys(keys: Data) -> str:
    said = (value if key == "kind" else f"{key} {as_word(value).replace(',', ', ')}" for key, value in keys.items())
    return "<br>".join(map(escape, said))


def pages(game: AnyGame) -> Iterator[Page]:
    """One for each of a game's presets."""
    book = link(f"the rules of {words(game.title)}", f"rules/{game.name}.md")
    for rules in registry.presets(game):
        source = registry.preset_files()[rules.name].read_text(encoding="utf-8")
        text = blocks(
            f"# The preset `{rules.name}`",
            tag("p", "lead", words(tomllib.loads(source).get("description", ""))),
            tag("p", "under", f"It sets the options of {book}.", introduction(rules.name)),
            fenced("toml", source, f"variants/{rules.name}.toml"),
            deal_figure(rules, game.seats(rules)[0]),
            *_differences(game, rules),
            "## Every option",
            table(("Option", "In words"), _in_words(game, rules)),
        )
        yield Page(path=f"presets/{rules.name}.md", text=text, place=("Variants", game.title, "Presets", rules.name))


def _in_words(game: AnyGame, rules: RuleSet) -> Iterator[tuple[str, str]]:
    for option in options_of(game.rule_set):
        said = game.book.words(option.name, getattr(rules, option.name))
        yield _option_link(game, option.name), words(said)


def _differences(game: AnyGame, rules: RuleSet) -> Iterator[str]:
    default = registry.preset(game.preset)
    if rules == default:
        return
    found = diff(default, rules)
    yield f"## How it differs from `{default.name}` {{ #differences }}"
    yield f"Each question is one that `ligretto-spec diff {default.name} {rules.name}` finds."
    if found.isolated:
        setup = " and ".join(f"`{option}`" for option in conformance_of(game).setup)
        yield f"No position is valid under both, so the other options are compared with the same {setup}."
    differences = {each.option: each for each in found.differences}
    for option, keys in departures(default, rules).items():
        yield f"### `{option}` {{ #{option} }}"
        said = words(game.book.words(option, getattr(rules, option), keys))
        yield tag("p", "", said, " ", link("See the option.", f"options/{game.name}/{option}.md"))
        yield _witness(differences.get(option), default.name, rules.name)


def _witness(found: Disagreement | None, a: str, b: str) -> str:
    if found is None:
        return "Beside this preset's other options, this one can never show."
    if found.witness is None:
        return "`diff` finds no question that shows it."
    sides = ((a, found.rules_a), (b, found.rules_b))
    asked = ((code(name), Question(rules=rules, request=dict(found.witness))) for name, rules in sides)
    return comparison([(heading, with_shuffles(question)) for heading, question in asked])
