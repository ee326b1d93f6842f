"""The events that set up a position by hand, and the panel with the cards to choose from."""

from dataclasses import replace
from typing import Any

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import read_sketch
from ligretto_spec.render.scene import all_shown
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.support.editor import Piles, editor_of, field_of, seat_of

from .cards import drawing
from .markup import Content, Markup, control, field, options, tag
from .state import Draft, State
from .table import SharedTable
from .words import plain, problem_words, said

_ENDING = ("over", "caller", "out")
_DROPPED = (_ENDING, (*_ENDING, "phase", "chaser"), (*_ENDING, "phase", "chaser", "turn"))
"""The fields that follow from the cards, and then those that are given up if the cards no longer allow them."""


def begin(state: State, event: Data) -> State:
    """Start from the position on the table."""
    return replace(
        state, draft=state.draft or Draft(versions=(state.table.position,)), picked=(), choices=(), notice=""
    )


def done(state: State, event: Data) -> State:
    """Go on to play."""
    check(state)
    return replace(state, draft=None, notice="")


def cancel(state: State, event: Data) -> State:
    """Stop, with the last valid position."""
    return replace(state, draft=None, notice="Went back to the last valid position." if _problem(state) else "")


def check(state: State) -> None:
    """Refuse to go on from a position that is not valid."""
    if _problem(state):
        raise InvalidInput("these cards cannot lie like this. Change them, or press Undo.")


def select(state: State, event: Data) -> State:
    """Choose the place for the next card, or whose card it is."""
    if state.draft is None:
        return state
    if "value" in event:
        return replace(state, draft=replace(state.draft, owner=int(event["value"])))
    place = event["pile"], event["index"]
    return replace(state, draft=replace(state.draft, place=place), notice="", focus=(f"pg-place-{place[1]}",))


def edit(state: State, event: Data) -> State:
    """Put a `card` in the chosen place, `remove` one card or all, or give the turn to the seat in `value`."""
    table, draft, editor = state.table, state.draft, editor_of(state.table.game)
    if draft is None:
        return state
    piles: Piles = {key: [*pile.cards] for key, pile in state.piles.items()}
    key, index = draft.place or ("", 0)
    if "card" in event and key:
        try:
            editor.put(table.rules, piles, (key, index), event["card"], draft.owner)
        except InvalidInput as error:
            raise InvalidInput(said(str(error))) from None
    for at in reversed(range(len(piles.get(key, ())))):
        if event.get("remove") in ("all", at):
            editor.remove(piles, (key, at))
    data = editor.written(table.game.wire.write_position(draft.versions[-1]), piles)
    position = table.game.wire.read_unchecked(data | ({"turn": int(event["value"])} if "value" in event else {}))
    return _drafted(state, (*draft.versions, position), event.get("card"))


def undo(state: State, event: Data) -> State:
    """Take back the last change."""
    versions = state.draft.versions[:-1] if state.draft else ()
    return _drafted(state, versions, None) if versions else state


def _drafted(state: State, versions: tuple[Any, ...], card: str | None) -> State:
    assert state.draft
    draft = replace(state.draft, versions=versions)
    changed = replace(state, draft=draft, notice="")
    if draft.place is None:
        return changed
    # A new centre pile has another key, but keeps its place among the piles.
    pile = [*changed.piles.values()][[*state.piles].index(draft.place[0])]
    index = pile.cards.index(card) if card in pile.cards else max(len(pile.cards) - 1, 0)
    return replace(changed, draft=replace(draft, place=(pile.key, index)))


def applied(state: State) -> State:
    """The state with its draft on the table, if there is one and the rules allow it."""
    draft = state.draft
    if draft is None or draft.versions[-1] == state.table.position or _problem(state):
        return state
    start = _valid(state.table, draft.versions[-1])
    table = replace(state.table, start=start, steps=(), seed=None, example=None)
    draft = replace(draft, versions=(*draft.versions[:-1], start), is_begun=True)
    return replace(state, table=table, draft=draft, undone=())


def _valid(table: SharedTable, position: Any) -> Any:
    data = table.game.wire.write_position(position)
    errors = []
    for dropped in _DROPPED:
        try:
            return read_sketch(table.game, table.rules, {key: data[key] for key in data if key not in dropped})
        except InvalidInput as error:
            errors.append(error)
    raise errors[-1]


def _problem(state: State) -> str:
    try:
        if state.draft:
            _valid(state.table, state.draft.versions[-1])
    except InvalidInput as error:
        return problem_words(error)
    return ""


def panel(state: State, draft: Draft) -> Content:
    """The chosen pile, the cards that can go there, and what is wrong with the position."""
    problem = tag("p.pg-problem", "Not valid yet. ", words, id="pg-invalid") if (words := _problem(state)) else None
    turn = getattr(draft.versions[-1], "turn", None)
    to_move = None if turn is None else _seat_field(state, "To move", "edit", turn)
    if draft.place is None:
        hint = tag("p", "Choose a pile on the table, and then the card that should lie there.")
        return tag("h2", "Set up the cards"), hint, to_move, problem
    key, index = draft.place
    editor, pile = editor_of(state.table.game), state.piles[key]
    area = next(area for area in state.scene.areas if pile in area.piles)
    full = bool(pile.cards) and field_of(key) in editor.single
    places = [
        _place(state, key, at, card, at == index) for at, card in enumerate([*pile.cards, *([] if full else [""])])
    ]
    tools = (
        control("button.pg-button", {"do": "edit", "remove": index}, "Remove", id="pg-remove"),
        control("button.pg-button", {"do": "edit", "remove": "all"}, "Empty", id="pg-empty"),
        _seat_field(state, "Card of", "select", draft.owner) if editor.has_owners and seat_of(key) is None else to_move,
    )
    title = tag("h2", said(", ".join(filter(None, [area.label, pile.label]))).removesuffix("."))
    strip = tag("div.pg-strip", reversed(places), role="group", aria_label="The pile, from the top down")
    return title, strip, _palette(state, key), tag("div.pg-buttons", tools), problem


def _place(state: State, key: str, index: int, card: str, chosen: bool) -> Markup:
    return control(
        "button.pg-chip" if card else "button.pg-chip.pg-add",
        {"do": "select", "pile": key, "index": index},
        _face(state, card) if card else "+",
        id=f"pg-place-{index}",
        aria_label=plain(card) or "Add a card",
        aria_pressed=str(chosen).lower(),
    )


def _palette(state: State, key: str) -> Markup:
    pieces = editor_of(state.table.game).pieces(state.table.rules, key)
    suits = [*dict.fromkeys(card[0] for card in pieces)]
    buttons = (
        control(
            "button.pg-chip",
            {"do": "edit", "card": card},
            _face(state, card),
            id=f"pg-use-{card}",
            aria_label=plain(card),
        )
        for card in sorted(pieces, key=lambda card: suits.index(card[0]))
    )
    columns = f"--pg-columns: {len(pieces) // len(suits)}"
    return tag("div.pg-palette", buttons, style=columns, role="group", aria_label="Cards to put there")


def _face(state: State, card: str) -> Markup:
    return drawing(state.table.game, all_shown(card, "", [card]))


def _seat_field(state: State, label: str, do: str, chosen: int) -> Markup:
    seats = options(((seat, plain(f"seat {seat}")) for seat in range(len(state.table.start.players))), chosen)
    return field(label, control("select", {"do": do}, seats, id=f"pg-{do}-seat"))
