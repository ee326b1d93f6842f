"""The events that make, stage and take back moves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import read_move
from ligretto_spec.render.svg import card_words
from ligretto_spec.spec.core.cards import replaced
from ligretto_spec.spec.core.errors import InvalidInput, quoted

from .state import State, card_id, pile_id, spot_id
from .table import RACE

_MS_BETWEEN_CARDS = 100
_TIME_DIGITS = 9


def pick(state: State, event: Data) -> State:
    """Take a card, or put it back. It joins those that are held if some move uses them all."""
    place = event["pile"], event["index"]
    if place in state.picked:
        rest = tuple(each for each in state.picked if each != place)
        return _holding(state, rest) if rest else cancel(state, event)
    for picked in ((*state.picked, place), (place,)):
        if any({*picked} <= {*each.cards} for each in state.attempts):
            return _holding(state, picked)
    return state


def _holding(state: State, picked: tuple[tuple[str, int], ...]) -> State:
    """Cards that have one move and need no pile make it at once."""
    state = replace(state, picked=picked)
    direct = [each.move for each in state.held if each.target is None]
    if direct and len(direct) == len(state.held):
        return _one_of(state, direct)
    piles = [(state.piles[key], index) for key, index in picked]
    names = (f"the {card_words(pile.cards[at])}" if at in pile.shown else "a face-down card" for pile, at in piles)
    more = any({*picked} < {*each.cards} for each in state.attempts)
    targets = () if more else tuple(pile_id(each.target) for each in state.held if each.target)
    then = " or ".join(filter(None, ["another card" if more else "", "a pile" if state.held else ""]))
    return replace(
        state, choices=tuple(direct), notice=f"You hold {' and '.join(names)}. Choose {then}.", focus=targets
    )


def put(state: State, event: Data) -> State:
    """Put the cards on a pile."""
    moves = state.onto(event["pile"])
    return _one_of(state, moves) if moves else _released(state)


def _one_of(state: State, moves: Sequence[Any]) -> State:
    if len(moves) == 1:
        return _tried(state, moves[0])
    return replace(state, choices=tuple(moves), notice="Choose the move.", focus=("pg-choice-0",))


def move(state: State, event: Data) -> State:
    """Try the move of a button."""
    return _tried(state, read_move(state.table.game, state.table.rules, event["move"]))


def _tried(state: State, chosen: Any) -> State:
    race = state.table.race
    if race is None:
        return _made(replace(state, undone=()), state.table.shuffled(chosen))
    return _staged(state, (*race.plays, replace(chosen, at=_MS_BETWEEN_CARDS * (len(race.plays) + 1))))


def _staged(state: State, plays: Sequence[Any] | None) -> State:
    table = state.table
    race = (
        None if plays is None else replace(read_move(table.game, table.rules, {"do": RACE, "plays": []}), plays=plays)
    )
    return replace(_released(state), table=replace(table, race=race))


def _made(state: State, made: Any) -> State:
    return replace(_released(state), table=replace(state.table.after([made]), race=None))


def _released(state: State) -> State:
    """Nothing is held, and the focus goes back to where the card came from."""
    focus = (name for key, at in state.picked[-1:] for name in (card_id((key, at)), pile_id(key), spot_id(key)))
    return replace(state, picked=(), choices=(), focus=tuple(focus), notice="")


def cancel(state: State, event: Data) -> State:
    """Put back the cards that are held, or else call off the race."""
    return _released(state) if state.picked or state.choices else _staged(state, None)


def undo(state: State, event: Data) -> State:
    """Take back the last move or staged card. A race goes back to being staged, so that its times can be changed."""
    table = state.table
    if table.race:
        return replace(_staged(state, table.race.plays[:-1] if table.race.plays else None), focus=())
    if not table.steps:
        return state
    last = table.steps[-1].move
    table = replace(table.undone(), race=last if last.do == RACE else None)
    notice = f"Undid move {len(table.steps) + 1}."
    return replace(_released(state), table=table, undone=(*state.undone, last), notice=notice, focus=())


def redo(state: State, event: Data) -> State:
    """Make again the move that was taken back."""
    return _made(replace(state, undone=state.undone[:-1], picked=()), state.undone[-1]) if state.undone else state


def stage(state: State, event: Data) -> State:
    """Start to collect the cards of a race."""
    return state if state.table.race else replace(_staged(state, ()), undone=(), focus=())


def time(state: State, event: Data) -> State:
    """Say when one card of the race reaches its pile."""
    plays, index, text = state.table.race.plays if state.table.race else (), event["index"], event["value"].strip()
    if text and not (text.isdecimal() and len(text) <= _TIME_DIGITS):
        raise InvalidInput(f"{quoted(text)} is not a time. Give whole milliseconds, or leave it empty.")
    if index >= len(plays):
        return state
    return replace(
        _staged(state, replaced(plays, index, replace(plays[index], at=int(text) if text else None))), focus=()
    )


def land(state: State, event: Data) -> State:
    """Judge the staged cards as one move."""
    if state.refused == "time":
        # A press on Land also leaves the time's field, so the visitor has not yet seen that it was refused.
        raise InvalidInput(f"nothing has landed yet. {state.notice}")
    if not (state.table.race and state.table.race.plays):
        return state
    return replace(_made(replace(state, undone=()), state.table.race), focus=())
