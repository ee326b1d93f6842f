"""The events that set up a new table or change its rules."""

from dataclasses import replace
from itertools import count
from random import randrange

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.settings import read_settings
from ligretto_spec.protocol.writing import write_policy
from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context, quoted

from .examples import open_example
from .link import read_link
from .state import State
from .table import HouseRules, SharedTable, dealt, step_words

_RANDOM_SEEDS = 100_000
_SEED_DIGITS = 15


def first_state() -> State:
    """What a visitor with no link sees: the first deal in which some card can be played."""
    house = HouseRules.read({})
    states = (
        State(table=dealt(house, 0, seed), seed=seed, notice="Choose a card, and then a pile.") for seed in count()
    )
    return next(filter(_has_a_play, states))


def _has_a_play(state: State) -> bool:
    table = state.table
    return any(table.game.judge(table.rules, table.start, each.move).legal for each in state.attempts if each.card)


def visit(state: State, event: Data) -> State:
    """Show what an address holds."""
    if not event["link"]:
        return first_state()
    with error_context("this link cannot be opened"):
        return _opened(read_link(event["link"]), "Loaded the shared position.")


def example(state: State, event: Data) -> State:
    """Open an example of the rule book."""
    table = open_example(event["example"])
    table = replace(table, other=_still_compared(state, table.house))
    return replace(_opened(table, "The example is open."), all_shown=state.all_shown)


def _opened(table: SharedTable, notice: str) -> State:
    return State(table=table, notice=step_words(table) if table.steps else notice)


def deal(state: State, event: Data) -> State:
    """Deal, from a random seed unless one is given."""
    text = event["seed"].strip()
    if text and not (text.isdecimal() and len(text) <= _SEED_DIGITS):
        raise InvalidInput(f"{quoted(text)} is not a seed. Give a whole number, or leave it empty.")
    return _dealt(state, state.table.house, int(event["players"]), int(text) if text else randrange(_RANDOM_SEEDS))


def _dealt(state: State, house: HouseRules, players: int, seed: int, why: str = "") -> State:
    table = replace(dealt(house, players, seed), other=_still_compared(state, house))
    notice = f"{why}Dealt {house.title} for {counted(len(table.start.players), 'player')}, from seed {seed}."
    return State(table=table, seed=seed, all_shown=state.all_shown, notice=notice)


def _still_compared(state: State, house: HouseRules) -> HouseRules | None:
    return state.table.other if house.rules.game == state.table.rules.game else None


def preset(state: State, event: Data) -> State:
    """Choose a preset for the table, or one to compare with."""
    if not event["other"]:
        return _under(state, HouseRules.read(event["value"]))
    return _beside(state, HouseRules.read(event["value"]) if event["value"] else None)


def setting(state: State, event: Data) -> State:
    """Change one kind or key. A box that is ticked or cleared adds or removes one `item` of a list."""
    house = state.table.other if event["other"] else state.table.house
    if house is None:
        return state
    option, key, value = event["option"], event["key"], event["value"]
    if "item" in event:
        items = [item for item in write_policy(getattr(house.rules, option)).get(key, ()) if item != event["item"]]
        if value:
            items.append(event["item"])
        changes = {option: {key: items}}
    else:
        changes = read_settings([f"{option}.{key}={value}"])
    changed = replace(house, rules=registry.reader().changed(house.rules, changes))
    return _beside(state, changed) if event["other"] else _under(state, changed)


def _beside(state: State, other: HouseRules | None) -> State:
    notice = f"Comparing with {other.title}." if other else "The comparison is closed."
    return replace(state, table=replace(state.table, other=other), notice=notice)


def _under(state: State, house: HouseRules) -> State:
    """Judge the moves again. Deal again if no move has been made, or if the new rules do not allow the position."""
    table = state.table
    again = len(table.start.players), state.seed or 0
    if house.rules.game != table.rules.game or (state.seed is not None and not table.steps):
        return _dealt(state, house, *again)
    try:
        table = table.under(house)
    except InvalidInput:
        return _dealt(state, house, *again, why="The old table cannot occur under these rules. ")
    notice = f"The rules are now {house.title}. {step_words(table) if table.steps else ''}"
    return State(table=table, seed=state.seed, all_shown=state.all_shown, notice=notice.strip())


def show_all(state: State, event: Data) -> State:
    """Turn the hidden cards face up, or back."""
    notice = "Everything is shown." if event["value"] else "Only what is in view is shown."
    return replace(state, all_shown=event["value"], notice=notice)
