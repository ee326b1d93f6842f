"""The table, with a control for each gesture and button that the game's view offers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ligretto_spec.render.focus import with_changes
from ligretto_spec.render.scene import Area, Pile
from ligretto_spec.render.svg import pile_words
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.spec.core.win import totals
from ligretto_spec.support.drawing import answer_words, winner_words
from ligretto_spec.support.editor import field_of
from ligretto_spec.support.places import places_of
from ligretto_spec.support.view import Attempt, view_of

from .cards import drawing, groups
from .markup import Content, Markup, control, tag
from .state import State, card_id, pile_id, spot_id
from .table import SharedTable
from .variations import rule_words
from .words import plain, said


def board(state: State) -> Markup:
    """Each area with its piles and its seat's buttons."""
    table, scene = state.table, state.scene
    if table.steps and not table.steps[-1].ruling.legal and not state.draft:
        # Show the cards that a penalty moved.
        scene = with_changes(scene, view_of(table.game).scene(table.rules, table.undone().position))
    buttons: dict[int | None, list[Attempt[Any]]] = {}
    for attempt in state.attempts:
        if not (attempt.cards or attempt.target):
            buttons.setdefault(getattr(attempt.move, "player", None), []).append(attempt)
    areas = [_area(state, area, buttons.get(area.seat, ()), index) for index, area in enumerate(scene.areas)]
    shown = control("input", {"do": "show-all"}, type="checkbox", id="pg-show-all", checked=state.all_shown)
    hidden = any(len(pile.shown) < len(pile.cards) for pile in state.piles.values()) and not view_of(table.game).pips
    foot = tag(
        "div.pg-foot",
        None if state.draft else (tag("p", standing(table), id="pg-standing"), _next_round(table)),
        tag("label.pg-tick", shown, "Show hidden cards") if hidden else None,
    )
    return tag("section.ls-scene.pg-board", areas, foot, id="pg-board", aria_label="The table")


def standing(table: SharedTable) -> str:
    """How the round and the match stand."""
    game, position = table.game, table.position
    note = view_of(game).scene(table.rules, position).note
    notes = [f"the round is {note}" if position.over else note]
    if game.is_stuck and game.is_stuck(table.rules, position):
        notes.append("the table is stuck")
    if game.scores and not position.over:
        notes.append("points are counted as if the round ended now")
    if game.outcome and position.over:
        notes.append(winner_words(game.outcome(table.rules, position)["winners"]))
    if game.winners and (rounds := _score_sheet(table)):
        sums = answer_words(table.rules, {"scores": totals(rounds)})
        notes += [
            f"totals after {counted(len(rounds), 'round')}: {sums}",
            winner_words(game.winners(table.rules, rounds)),
        ]
        notes.append(rule_words(table.house, "win", "kind"))
    return " ".join(map(said, filter(None, notes)))


def _score_sheet(table: SharedTable) -> Sequence[Sequence[int]]:
    return (*table.rounds, table.scores) if table.position.over else table.rounds


def _next_round(table: SharedTable) -> Content:
    if table.position.over and table.game.winners and not table.game.winners(table.rules, _score_sheet(table)):
        return control("button.pg-button.pg-main", {"do": "next-round"}, "Next round", id="pg-next-round")
    return None


def area_name(area: Area, scores: Sequence[int]) -> Markup:
    """Whose cards these are, and what they score."""
    score = tag("b.pg-score", counted(scores[area.seat], "point")) if scores and area.seat is not None else None
    return tag("div.ls-name", plain(area.label), " ", score, " ", tag("span", area.note) if area.note else None)


def _area(state: State, area: Area, buttons: Sequence[Attempt[Any]], index: int) -> Markup:
    """The buttons come before the cards, so that a pile which grows does not move them."""
    piles = groups(area, lambda pile: _pile(state, area, pile))
    head = tag(
        "div.pg-area-head", area_name(area, () if state.draft else state.table.scores), _buttons(state, buttons, index)
    )
    return tag("div.ls-area", head, piles, role="group", aria_label=plain(area.label), id=f"pg-area-{index}")


def _pile(state: State, area: Area, pile: Pile) -> Markup:
    """Cards in no order lie apart, a built pile is one fan, and any other pile shows its top and its size."""
    game, top = state.table.game, len(pile.cards) - 1
    loose = len(pile.shown) > 1 and area.seat is not None and field_of(pile.key) in places_of(game).unordered
    if state.all_shown:
        pile = replace(pile, shown=frozenset(range(len(pile.cards))))
    offered = {at for each in state.attempts for key, at in each.cards if key == pile.key}
    whole = None
    if state.onto(pile.key):
        event, kind = {"do": "put", "pile": pile.key}, ".pg-target" if state.picked else ""
        whole = control(
            f"button.pg-cover{kind}", event, id=pile_id(pile.key), aria_label=f"To {_words(state, area, pile)}"
        )
    elif not loose and (state.draft or offered == {top}):
        whole = _picker(state, (pile.key, max(top, 0)), pile_id(pile.key), _words(state, area, pile))
    covers = [
        _card_picker(state, area, pile, at) if not whole and (state.draft or at in offered) else None
        for at in range(len(pile.cards))
    ]
    if loose:
        singles = (replace(pile, cards=(card,), shown=frozenset([0])) for card in pile.cards)
        content: Content = [
            tag("div.pg-spot", drawing(game, one), cover) for one, cover in zip(singles, covers, strict=True)
        ]
    elif pile.cards and pile.shown == {top}:
        counts = top > 0 and not (view_of(game).pips or "@" in pile.cards[top])  # A run's top tells its size.
        size = tag("span.pg-size", str(len(pile.cards)), aria_hidden="true") if counts else None
        content = drawing(game, replace(pile, cards=pile.cards[-1:], shown=frozenset([0]))), size
    else:
        fan = tag("div.pg-fan", (tag("div", cover) for cover in covers)) if any(covers) else None
        content = drawing(game, pile), fan
    label = {} if whole else {"role": "group", "aria_label": _words(state, area, pile)}
    return tag("div.pg-spot.pg-spread" if loose else "div.pg-spot", content, whole, id=spot_id(pile.key), **label)


def _words(state: State, area: Area, pile: Pile) -> str:
    return plain(f"{area.label}, {pile_words(pile, pips=view_of(state.table.game).pips)}")


def _card_picker(state: State, area: Area, pile: Pile, index: int) -> Markup:
    words = _words(state, area, replace(pile, cards=(pile.cards[index],), shown=frozenset([0])))
    return _picker(state, (pile.key, index), card_id((pile.key, index)), words)


def _picker(state: State, place: tuple[str, int], name: str, words: str) -> Markup:
    racing = [replace(play, at=None) for play in state.table.race.plays] if state.table.race else []
    order = next(
        (racing.index(each.move) + 1 for each in state.attempts if each.cards == (place,) and each.move in racing), None
    )
    chosen = state.draft.place if state.draft else None
    pressed = place in (*state.picked, chosen) or (chosen is not None and name == pile_id(chosen[0]))
    return control(
        "button.pg-cover",
        {"do": "select" if state.draft else "pick", "pile": place[0], "index": place[1]},
        id=name,
        aria_label=words + (f", card {order} of the race" if order else ""),
        aria_pressed=str(pressed).lower(),
        data_order=order,
    )


def _buttons(state: State, attempts: Sequence[Attempt[Any]], area: int) -> Content:
    """A button shows its move's name, or its whole description where several share the name."""
    game, names = state.table.game, Counter(each.move.do for each in attempts)
    buttons = []
    for index, attempt in enumerate(attempts):
        do, words = attempt.move.do, plain(view_of(game).describe(attempt.move))
        label = attempt.label or (do.replace("-", " ") if names[do] == 1 else words.split(" ", 2)[2]).capitalize()
        event, name = {"do": "move", "move": game.wire.write_move(attempt.move)}, f"pg-{area}-{do}"
        buttons.append(
            control("button.pg-button", event, label, id=name if names[do] == 1 else f"{name}-{index}", title=words)
        )
    return tag("div.pg-buttons", buttons) if buttons else None
