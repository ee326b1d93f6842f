"""The parts of the page, each under the ID of the element that holds it."""

from dataclasses import replace

from ligretto_spec.support.view import view_of

from . import arranging, rulings
from .board import board
from .forms import house_rules, set_up
from .markup import Content, Markup, control, joined, tag
from .questions import example
from .state import State
from .table import RACE, SharedTable
from .words import said


def parts(state: State) -> dict[str, Markup]:
    """The whole page, drawn afresh."""
    table = state.table
    ruling = rulings.ruling(table) if table.has_cards else tag("p", "This example needs no table. Press Deal to play.")
    return {
        "pg-head": joined(set_up(table)),
        "pg-play": joined([example(table), board(state) if table.has_cards else None]),
        "pg-tail": joined(
            [rulings.comparison(table), house_rules(table.house, other=False), rulings.history(table), _sharing()]
        ),
        "pg-task": joined(_task(state)),
        "pg-ruling": joined(None if state.draft or table.race else ruling),
        "pg-tools": joined(_tools(state)),
    }


def _button(do: str, label: str, ready: object = True, name: str = "", kind: str = "") -> Markup:
    """A button that is not ready keeps its place, and the focus, which a disabled one would lose."""
    return control(
        f"button.pg-button{kind}", {"do": do}, label, id=f"pg-{name or do}", aria_disabled=None if ready else "true"
    )


def _tools(state: State) -> Content:
    """Always the same five buttons, so that none comes to lie where another was."""
    table, draft = state.table, state.draft
    racing = _button("stage", "Race", table.has_cards and not draft and RACE in table.game.wire.move_shapes, RACE)
    if table.race and not draft:
        racing = _button("land", "Land", table.race.plays, RACE, ".pg-main")
    return (
        _button("undo", "Undo", draft.versions[1:] if draft else table.steps or table.race),
        _button("redo", "Redo", state.undone and not draft),
        _button("cancel", "Cancel", state.picked or state.choices or table.race or draft),
        racing,
        _button("done", "Done", True, "arrange", ".pg-main")
        if draft
        else _button("arrange", "Set up", table.has_cards),
    )


def _task(state: State) -> Content:
    """What the visitor is in the middle of."""
    if state.draft:
        return arranging.panel(state, state.draft)
    game = state.table.game
    choices = [
        control(
            "button.pg-button",
            {"do": "move", "move": game.wire.write_move(move)},
            said(view_of(game).describe(move)),
            id=f"pg-choice-{index}",
        )
        for index, move in enumerate(state.choices)
    ]
    return tag("div.pg-buttons", choices) if choices else None, _race(state.table) if state.table.race else None


def _race(table: SharedTable) -> Content:
    cards = []
    for index, play in enumerate(table.race.plays):
        words = said(view_of(table.game).describe(replace(play, at=None)))
        event, at = {"do": "time", "index": index}, "" if play.at is None else f"{play.at:.15g}"
        time = control(
            "input",
            event,
            id=f"pg-time-{index}",
            inputmode="numeric",
            value=at,
            aria_label=f"Time of card {index + 1} in ms",
        )
        cards.append(tag("li", tag("div.pg-racer", tag("span", words), time, "ms")))
    hint = tag("p.pg-quiet", "Play each racer's card, starting with the one at the bottom. Then press Land.")
    return tag("h2", "Race"), hint, tag("ol", cards)


def _sharing() -> Markup:
    labels = {"copy": "Copy the link", "save-rules": "Download the rules", "save-record": "Download the moves"}
    return tag("div.pg-buttons", (_button(do, label) for do, label in labels.items()))
