"""The parts of the page, each under the ID of the element that holds it."""

from ligretto_spec.spec.core.errors import counted
from ligretto_spec.support.view import view_of

from . import panels
from .board import board
from .forms import house_rules, set_up
from .markup import Content, Markup, control, joined, tag
from .state import RACE, State


def parts(state: State) -> dict[str, Markup]:
    """The whole page, drawn afresh."""
    table = state.table
    side = panels.race(state), panels.ruling(table), panels.scores(table), panels.history(table)
    return {
        "pg-head": joined([set_up(state), house_rules(table.house, other=False), panels.example(table)]),
        "pg-play": joined([board(state), tag("div.pg-side", side, id="pg-side")]),
        "pg-tools": joined(_tools(state)),
        "pg-tail": joined([panels.comparison(table), _sharing()]),
    }


def _button(do: str, label: str, *, ready: bool = True, name: str = "") -> Markup:
    """A button that is not ready keeps the focus, which a disabled one would lose."""
    return control(
        "button.pg-button", {"do": do}, label, id=f"pg-{name or do}", aria_disabled=None if ready else "true"
    )


def _tools(state: State) -> Content:
    game = state.table.game
    choices = [
        control(
            "button.pg-button",
            {"do": "move", "move": game.wire.write_move(move)},
            view_of(game).describe(move),
            id=f"pg-choice-{index}",
        )
        for index, move in enumerate(state.choices)
    ]
    if state.picked or choices:
        return choices, _button("cancel", "Put it back")
    if state.race is not None:
        landing = _button("land", f"Land {counted(len(state.race), 'card')}", ready=bool(state.race), name=RACE)
        return landing, _button("cancel", "Call it off")
    racing = _button("stage", "Stage a race", name=RACE) if RACE in game.wire.move_shapes else None
    return (
        racing,
        _button("undo", "Undo", ready=bool(state.table.steps)),
        _button("redo", "Redo", ready=bool(state.undone)),
    )


def _sharing() -> Markup:
    labels = {"copy": "Copy the link", "save-rules": "Download the rules", "save-record": "Download the moves"}
    return tag("div.pg-buttons", (_button(do, label) for do, label in labels.items()))
