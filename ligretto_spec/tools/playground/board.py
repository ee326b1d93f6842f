"""The table, with a control for each gesture and button that the game's view offers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from ligretto_spec.render.focus import with_changes
from ligretto_spec.render.scene import Area, Pile, Scene
from ligretto_spec.render.svg import pile_svg, pile_words
from ligretto_spec.support.view import view_of

from .markup import Content, Markup, control, tag
from .state import State, card_id, pile_id, spot_id
from .table import SharedTable, sentence

_MOST_BUTTONS_UNFOLDED = 6


def board(state: State) -> Markup:
    """Each area with its piles and its seat's buttons."""
    table = state.table
    scene = _scene(table)
    buttons: dict[int | None, list[Any]] = {}
    for attempt in state.attempts:
        if attempt.card is None and attempt.target is None:
            buttons.setdefault(table.game.wire.write_move(attempt.move).get("player"), []).append(attempt.move)
    areas = [
        _area(state, area, () if area.seat is None else buttons.pop(area.seat, ()), index)
        for index, area in enumerate(scene.areas)
    ]
    stuck = table.game.is_stuck and table.game.is_stuck(table.rules, table.position)
    note = " ".join(map(sentence, filter(None, [scene.note, "the table is stuck" if stuck else ""])))
    shared = _buttons(state, [move for moves in buttons.values() for move in moves], "table")
    shown = control("input", {"do": "show-all"}, type="checkbox", id="pg-show-all", checked=state.all_shown)
    hidden = any(len(pile.shown) < len(pile.cards) for area in scene.areas for pile in area.piles)
    foot = tag("div.pg-foot", shared, tag("label.pg-tick", shown, "Show what is hidden") if hidden else None)
    noted = tag("p.pg-note", note, id="pg-note") if note else None
    return tag("section.ls-scene.pg-board", noted, areas, foot, id="pg-board", aria_label="The table")


def _scene(table: SharedTable) -> Scene:
    """After a refusal, the cards that the penalty moved are shown too."""
    scene = view_of(table.game).scene(table.rules, table.position)
    if not table.steps or table.steps[-1].ruling.legal:
        return scene
    return with_changes(scene, view_of(table.game).scene(table.rules, table.undone().position))


def _area(state: State, area: Area, moves: Sequence[Any], index: int) -> Markup:
    groups = (
        tag("div.ls-group", tag("div.ls-piles", (_pile(state, area, pile) for pile in piles)), _caption(label))
        for label, piles in groupby(area.piles, key=lambda pile: pile.label)
    )
    name = tag("div.ls-name", area.label, " ", tag("span", area.note))
    kind = "pg-shared" if area.seat is None else "pg-seat"
    content = name, groups, _buttons(state, moves, str(index))
    return tag(f"div.ls-area.{kind}", content, role="group", aria_label=area.label, id=f"pg-area-{index}")


def _caption(label: str) -> Content:
    return tag("div.ls-label", label, aria_hidden="true") if label else None


def _pile(state: State, area: Area, pile: Pile) -> Markup:
    """One control covers a target, or a pile that offers only its top. Other piles are spread, card by card."""
    if state.all_shown:
        pile = replace(pile, shown=frozenset(range(len(pile.cards))))
    offered = {each.card[1] for each in state.attempts if each.card and each.card[0] == pile.key}
    top, pips = len(pile.cards) - 1, view_of(state.table.game).pips
    whole = offered <= {top}
    words = f"{area.label}, {pile_words(pile, pips=pips)}"
    cover = None
    if targeted := state.onto(pile.key):
        event, kind = {"do": "put", "pile": pile.key}, ".pg-target" if state.picked else ""
        cover = control(f"button.pg-cover{kind}", event, id=pile_id(pile.key), aria_label=f"To {words}")
    elif whole and offered:
        cover = _picker(state, pile, top, pile_id(pile.key), words)
    if whole:
        return _spot(state, pile, cover, spot_id(pile.key))
    cards = _spread(state, area, pile, set() if targeted else offered)
    return tag("div.pg-spot.pg-spread", cards, cover, id=spot_id(pile.key))


def _spread(state: State, area: Area, pile: Pile, offered: set[int]) -> Iterator[Markup]:
    for _, run in groupby(range(len(pile.cards)), key=lambda at: at if at in offered | pile.shown else None):
        first, *more = run
        cards = pile.cards[first : first + len(more) + 1]
        part = replace(pile, cards=cards, shown=frozenset([0] if first in pile.shown else []))
        words = f"{area.label}, {pile_words(part, pips=view_of(state.table.game).pips)}"
        picker = _picker(state, pile, first, card_id((pile.key, first)), words) if first in offered else None
        yield _spot(state, part, picker)


def _spot(state: State, pile: Pile, cover: Markup | None, name: str | None = None) -> Markup:
    drawing = Markup(pile_svg(pile, pips=view_of(state.table.game).pips))
    return tag("div.pg-spot", tag("div", drawing, aria_hidden="true" if cover else None), cover, id=name)


def _picker(state: State, pile: Pile, index: int, name: str, words: str) -> Markup:
    place = pile.key, index
    order = next((number for number, each in enumerate(state.race or (), start=1) if each.card == place), None)
    return control(
        "button.pg-cover",
        {"do": "pick", "pile": pile.key, "index": index},
        id=name,
        aria_label=words + (f", card {order} of the race" if order else ""),
        aria_pressed="true" if place == state.picked else "false",
        data_order=order,
    )


def _buttons(state: State, moves: Sequence[Any], place: str) -> Content:
    """A button shows its move's name, or its whole description where several share the name."""
    game = state.table.game
    written = [game.wire.write_move(move) for move in moves]
    seen: Counter[str] = Counter()
    buttons: dict[str, list[Markup]] = {}
    for move, data in zip(moves, written, strict=True):
        do, words = data["do"], view_of(game).describe(move)
        alone = sum(each["do"] == do for each in written) == 1
        seen[do] += 1
        label = _name(do) if alone else words.removeprefix(f"seat {data.get('player')} ")
        event, name = {"do": "move", "move": data}, f"pg-{place}-{do}-{seen[do]}"
        buttons.setdefault(do, []).append(control("button.pg-button", event, label, id=name, title=words))
    groups = [
        tag("details.pg-fold", tag("summary", _name(do)), tag("div.pg-buttons", group), id=f"pg-{place}-{do}")
        if len(group) > _MOST_BUTTONS_UNFOLDED
        else group
        for do, group in buttons.items()
    ]
    return tag("div.pg-buttons", groups) if groups else None


def _name(do: str) -> str:
    return do.replace("-", " ").capitalize()
