"""The events that make, stage and take back moves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import read_move
from ligretto_spec.render.svg import card_words
from ligretto_spec.spec.core.errors import InvalidInput, counted, quoted
from ligretto_spec.support.view import view_of

from .state import RACE, Staged, State, card_id, pile_id, spot_id
from .table import sentence, step_words

_MS_BETWEEN_CARDS = 100


def pick(state: State, event: Data) -> State:
    """Take a card, or put it back. A card that has one move and needs no pile makes it at once."""
    place = key, index = event["pile"], event["index"]
    attempts = [each for each in state.attempts if each.card == place]
    if place == state.picked or not attempts:
        return cancel(state, event)
    held = replace(state, picked=place)
    direct = [each.move for each in attempts if each.target is None]
    if len(direct) == len(attempts):
        return _one_of(held, direct)
    scene = view_of(state.table.game).scene(state.table.rules, state.table.position)
    pile = next(pile for area in scene.areas for pile in area.piles if pile.key == key)
    name = f"the {card_words(pile.cards[index])}" if index in pile.shown else "a face-down card"
    targets = tuple(pile_id(each.target) for each in attempts if each.target)
    return replace(held, choices=tuple(direct), notice=f"You hold {name}. Choose a pile.", focus=targets)


def put(state: State, event: Data) -> State:
    """Put the card on a pile."""
    moves = [each.move for each in state.onto(event["pile"])]
    return _one_of(state, moves) if moves else cancel(state, event)


def _one_of(state: State, moves: Sequence[Any]) -> State:
    if len(moves) == 1:
        return _tried(state, moves[0])
    return replace(state, choices=tuple(moves), notice="Choose the move.", focus=("pg-choice-0",))


def move(state: State, event: Data) -> State:
    """Try the move of a button."""
    return _tried(state, read_move(state.table.game, state.table.rules, event["move"]))


def _tried(state: State, chosen: Any) -> State:
    table = state.table
    if state.race is None:
        return _made(replace(state, undone=()), table.shuffled(chosen))
    play = table.game.wire.write_move(chosen) | {"at": _MS_BETWEEN_CARDS * (len(state.race) + 1)}
    race = (*state.race, Staged(play=play, card=state.picked))
    notice = f"Staged: {view_of(table.game).describe(chosen)}. The race has {counted(len(race), 'card')}."
    return replace(_released(state), race=race, notice=notice)


def _made(state: State, made: Any) -> State:
    table = state.table.after([made])
    return replace(_released(state), table=table, race=None, notice=f"Move {len(table.steps)}. {step_words(table)}")


def _released(state: State) -> State:
    """Nothing is held, and the focus goes back to where the card came from."""
    focus = (card_id(state.picked), pile_id(state.picked[0]), spot_id(state.picked[0])) if state.picked else ()
    return replace(state, picked=None, choices=(), focus=focus)


def cancel(state: State, event: Data) -> State:
    """Put back the card that is held, or else call off the race."""
    if state.picked or state.choices:
        return replace(_released(state), notice="It is back in its place.")
    return state if state.race is None else replace(state, race=None, notice="The race is off.", focus=("pg-race",))


def undo(state: State, event: Data) -> State:
    """Take back the last move."""
    if not (steps := state.table.steps):
        return state
    notice = f"Move {len(steps)} is undone. {sentence(view_of(state.table.game).describe(steps[-1].move))}"
    undone = (*state.undone, steps[-1].move)
    return replace(_released(state), table=state.table.undone(), undone=undone, race=None, notice=notice, focus=())


def redo(state: State, event: Data) -> State:
    """Make again the move that was taken back."""
    return _made(replace(state, undone=state.undone[:-1], picked=None), state.undone[-1]) if state.undone else state


def stage(state: State, event: Data) -> State:
    """Start to collect the cards of a race."""
    notice = "Play a card for each racer, the lowest first. Then let them land."
    staging = replace(_released(state), race=(), notice=notice)
    return replace(staging, focus=tuple(spot_id(each.card[0]) for each in staging.attempts[:1] if each.card))


def time(state: State, event: Data) -> State:
    """Say when one card of the race reaches its pile."""
    race, index, text = list(state.race or ()), event["index"], event["value"].strip()
    if text and not (text.isdecimal() and len(text) < 10):
        raise InvalidInput(f"{quoted(text)} is not a time. Give whole milliseconds, or leave it empty.")
    if index >= len(race):
        return state
    untimed = {key: value for key, value in race[index].play.items() if key != "at"}
    race[index] = replace(race[index], play=untimed | ({"at": int(text)} if text else {}))
    return replace(state, race=tuple(race))


def land(state: State, event: Data) -> State:
    """Judge the staged cards as one move."""
    if not state.race:
        return state
    race = read_move(state.table.game, state.table.rules, {"do": RACE, "plays": [each.play for each in state.race]})
    return replace(_made(replace(state, undone=()), race), focus=())
