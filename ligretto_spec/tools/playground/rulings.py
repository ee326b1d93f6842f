"""What the rules said of the last move, alone and beside a second rule set."""

from functools import partial
from typing import Any

from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.drawing import scenes
from ligretto_spec.support.view import view_of

from .board import area_name, standing
from .cards import groups, picture
from .forms import comparison_choice, house_rules
from .markup import Content, Markup, control, panel, tag
from .table import HouseRules, SharedTable
from .variations import agreement, deciding, rule_words, variations
from .words import preset_title, problem_words, said

_MOST_MOVES_LISTED = 8


def rule_link(game: AnyGame, rule: str) -> Markup:
    """A rule's title, which leads to its place in the rule book."""
    return tag("a", game.book.rules[rule].title, href=f"../rules/{game.name}/#{rule}", title=rule)


def ruling(table: SharedTable) -> Content:
    """The ruling on the last move, and the other rule set's. Before any move, what to do."""
    view = view_of(table.game)
    prompt = None if table.position.over else view.prompt(table.rules, table.position)
    if not table.steps:
        anything = "" if table.position.over else "choose a card, and then a pile. Try any move, legal or not"
        return tag("p", said(prompt or anything) if prompt or anything else standing(table))
    last = table.last_move()
    over = tag("p", tag("strong", "The round is over.")) if table.position.over and not last.start.over else None
    second = tag("div.pg-second", _other_ruling(last, table.other)) if table.other else None
    then = tag("p.pg-quiet", said(prompt)) if prompt else None
    return tag("h2", f"Move {len(table.steps)}. ", _move_words(last)), _ruled(last, second), over, then


def _move_words(table: SharedTable) -> str:
    step = table.steps[-1]
    return "A race." if step.ruling.plays else said(view_of(table.game).describe(step.move))


def _ruled(table: SharedTable, second: Content = None) -> Content:
    """The verdict on a table's only move and any second opinion, then its rules and the house rules that decided it."""
    game, step = table.game, table.steps[-1]
    verdict: Content = _verdict(game, step.ruling, "Legal")
    if step.ruling.plays:
        plays = zip(step.move.plays, step.ruling.plays, strict=True)
        cards = (
            tag("li", said(view_of(game).describe(play)).replace(" ms", "\xa0ms"), _verdict(game, each, "Lands"))
            for play, each in plays
        )
        verdict = tag("ol", cards)
    named = [step.ruling.rule, *(each.rule for each in step.ruling.plays or ())]
    links = [rule_link(game, rule) for rule in step.ruling.steps if rule not in named]
    applied = tag("p.pg-applied", "Rules applied: ", ((" · " if at else "", link) for at, link in enumerate(links)))
    return verdict, second, _house_rules(table), applied if links else None


def _house_rules(table: SharedTable) -> Content:
    """The options that decided a move. Of a refusal or a race, those of what merely followed are left out."""
    ruling, rules = table.steps[-1].ruling, table.game.book.rules
    steps = ruling.steps if ruling.legal else ruling.steps[:2]
    keys = []
    if ruling.plays:
        keys = [(option, "kind") for option in rules[steps[0]].options]
        steps = (steps[0], *(rule for each in ruling.plays if not each.legal for rule in each.steps[:2]))
    involved = [option for rule in steps for option in rules[rule].options]
    keys += [(option, each.key) for option in involved for each in deciding(table) if each.option == option]
    words = " ".join(dict.fromkeys(rule_words(table.house, option, key) for option, key in keys))
    return tag("p.pg-decided", tag("strong", "At this table: "), words) if words else None


def _verdict(game: AnyGame, ruling: Ruling[Any], praise: str) -> Markup:
    if ruling.legal or ruling.rule is None:
        return tag("p.pg-verdict.pg-legal", tag("strong", praise))
    why = said(ruling.message or ""), " Rule: ", rule_link(game, ruling.rule)
    return tag("p.pg-verdict.pg-refused", tag("strong", "Refused"), " ", why)


def _in_short(ruling: Ruling[Any]) -> str:
    if ruling.plays:
        cards = enumerate(ruling.plays, start=1)
        return ", ".join(f"card {number} {'lands' if play.legal else 'is refused'}" for number, play in cards)
    return "legal" if ruling.legal else "refused"


def _name(table: SharedTable, house: HouseRules) -> str:
    """A rule set that differs from the table's by one house rule is called by that rule's words."""
    words = next((each.words for each in variations(table.house) if each.house == house), None)
    preset = preset_title(house.preset.name)
    name, words = ("the house rule", words) if words else (f"{preset} with", " ".join(house.sentences))
    return f"{name} “{words.removesuffix('.')}”" if words else preset


def _other_ruling(table: SharedTable, other: HouseRules) -> Content:
    try:
        theirs = table.under(other)
    except InvalidInput:
        return f"These cards cannot lie like this under {_name(table, other)}."
    words = f" Under {_name(table, other)}: {_in_short(theirs.steps[-1].ruling)}. "
    return tag("strong", agreement(table, theirs)), words, tag("a", "See both", href="#pg-comparison")


def history(table: SharedTable) -> Content:
    """The latest moves."""
    latest = table.steps[-_MOST_MOVES_LISTED:]
    lines = (
        tag("li", said(view_of(table.game).describe(step.move)), " ", tag("em", said(_in_short(step.ruling))))
        for step in latest
    )
    return panel("moves", "Moves", tag("ol", lines, start=len(table.steps) - len(latest) + 1)) if latest else None


def comparison(table: SharedTable) -> Markup:
    """The last move under each of two rule sets, and the house rules that would change it."""
    shown: Content = None
    if table.steps:
        last = table.last_move()
        sides = tag("div.pg-sides", _side(last, table.house), _side(last, table.other)) if table.other else None
        shown = _what_if(last, table.other), sides
    elif table.other and table.has_cards:
        shown = tag("p.pg-quiet", "Make a move to see both rulings.")
    form = house_rules(table.other, other=True) if table.other else None
    return panel("comparison", "Under other rules", comparison_choice(table), shown, form)


def _what_if(table: SharedTable, other: HouseRules | None) -> Content:
    buttons = [
        control(
            "button.pg-button",
            {"do": "compare", "value": each.setting},
            each.words,
            id=f"pg-if-{each.setting}",
            aria_pressed=str(each.house == other).lower(),
        )
        for each in deciding(table)
    ]
    return (tag("h3", "House rules that would change this move"), tag("div.pg-what-if", buttons)) if buttons else None


def _side(ours: SharedTable, house: HouseRules) -> Markup:
    heading = tag("h3", f"Under {_name(ours, house)}")
    try:
        table = ours.under(house)
    except InvalidInput as error:
        return tag(
            "div", heading, tag("p", "These cards cannot lie like this under these rules. ", problem_words(error))
        )
    fitted = None if table.start == ours.start else tag("p.pg-quiet", "The cards are fitted to this deck and row.")
    wire = table.game.wire
    request = {
        "op": "play",
        "position": wire.write_position(table.start),
        "moves": [wire.write_move(table.steps[0].move)],
    }
    _, after = scenes(table.rules, request, {"position": wire.write_position(table.position)})
    areas = (
        tag("div.ls-area", area_name(area, table.scores), groups(area, partial(picture, table.game)))
        for area in (after.areas if after else ())
    )
    return tag(
        "div",
        heading,
        fitted,
        tag("p", _move_words(table)),
        _ruled(table),
        tag("div.ls-scene", areas),
        tag("p.pg-quiet", standing(table)),
    )
