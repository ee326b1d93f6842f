"""The events that set up a new table or change its rules."""

from dataclasses import replace
from itertools import count
from random import randrange

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.settings import as_word
from ligretto_spec.protocol.writing import write_policy
from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context, quoted

from .examples import open_example
from .link import read_link
from .state import State
from .table import HouseRules, SharedTable, dealt
from .words import problem_words, rule_problem_words

_RANDOM_SEEDS = 100_000
_SEED_DIGITS = 15
_WAY_BACK = "The browser's Back button undoes this."


def first_state() -> State:
    """What a visitor with no link sees: the first deal in which some card can be played."""
    house = HouseRules.read({})
    return next(filter(_has_a_play, (State(table=dealt(house, 0, seed)) for seed in count())))


def _has_a_play(state: State) -> bool:
    table = state.table
    return any(table.game.judge(table.rules, table.start, each.move).legal for each in state.attempts if each.cards)


def visit(state: State, event: Data) -> State:
    """Show what an address holds."""
    if not event["link"]:
        return first_state()
    with error_context("this link cannot be opened"):
        return State(table=read_link(event["link"]), all_shown=state.all_shown)


def example(state: State, event: Data) -> State:
    """Open an example of the rule book, under its own rules."""
    if not event["value"]:
        return replace(state, table=replace(state.table, example=None), notice="")
    table = open_example(event["value"])
    lost = " ".join(each for each in state.table.house.sentences if each not in table.house.sentences)
    notice = f"This example has its own rules, without yours: “{lost}” {_WAY_BACK}" if lost else ""
    return _opened(state, table, notice)


def _opened(state: State, table: SharedTable, notice: str) -> State:
    other = state.table.other if table.game is state.table.game else None
    return State(table=replace(table, other=other), all_shown=state.all_shown, notice=notice)


def deal(state: State, event: Data) -> State:
    """Start a match, with the `players` or the `seed` that a field names, or else from a random seed."""
    table, text = state.table, event.get("value", "").strip()
    if text and not (text.isdecimal() and len(text) <= _SEED_DIGITS):
        raise InvalidInput(f"{quoted(text)} is not the number of a deal. Give a whole number.")
    if event.get("field") == "players":
        return _dealt(state, table.house, int(text), table.seed)
    return _dealt(state, table.house, len(table.start.players), int(text) if text else None)


def next_round(state: State, event: Data) -> State:
    """Write down the scores, and deal again."""
    table = state.table
    if not table.position.over:
        return state
    return _dealt(state, table.house, len(table.start.players), None, (*table.rounds, table.scores))


def _dealt(
    state: State, house: HouseRules, players: int, seed: int | None, rounds: tuple[tuple[int, ...], ...] = ()
) -> State:
    table = dealt(house, players, randrange(_RANDOM_SEEDS) if seed is None else seed, rounds)
    return _opened(state, table, f"Dealt {house.title} for {counted(len(table.start.players), 'player')}.")


def preset(state: State, event: Data) -> State:
    """Choose a preset for the table. The house rules stay, if it can have them."""
    house, settings = HouseRules.read(event["value"]), state.table.house.settings
    try:
        if house.rules.game == state.table.rules.game:
            return _under(state, house.changed(*settings))
    except InvalidInput:
        pass
    changed = _under(state, house)
    words = " ".join(state.table.house.sentences)
    lost = f" It cannot have your house rules: “{words}” {_WAY_BACK}" if words else ""
    return replace(changed, notice=changed.notice.removesuffix(f" {_WAY_BACK}" if lost else "") + lost)


def compare(state: State, event: Data) -> State:
    """Compare with a preset, with the table's rules and one setting, or with nothing."""
    value = event["value"]
    if not value:
        return _beside(state, None)
    return _beside(state, state.table.house.changed(value) if "=" in value else HouseRules.read(value))


def setting(state: State, event: Data) -> State:
    """Change one kind or key, or with no `option` clear all. A box adds or removes one `item` of a list."""
    house = state.table.other if event["other"] else state.table.house
    if house is None:
        return state
    if "option" in event:
        option, key, value = event["option"], event["key"], event["value"]
        if "item" in event:
            items = [each for each in write_policy(getattr(house.rules, option)).get(key, ()) if each != event["item"]]
            value = [*items, event["item"]] if value else items
        try:
            house = house.changed(f"{option}.{key}={as_word(value)}")
        except InvalidInput as error:
            raise InvalidInput(f"The rule was not changed. {rule_problem_words(error)}") from None
    else:
        house = replace(house, rules=house.preset)
    return _beside(state, house) if event["other"] else _under(state, house)


def _beside(state: State, other: HouseRules | None) -> State:
    return replace(state, table=replace(state.table, other=other), notice="")


def _under(state: State, house: HouseRules) -> State:
    """Judge the moves again. Deal again if the cards are untouched, or if the new rules do not allow them."""
    table, players = state.table, len(state.table.start.players)
    if house.rules.game != table.rules.game:
        return _dealt(state, house, players, table.seed)
    fresh, notice = dealt(house, players, table.seed or 0, table.rounds), f"The rules are now {house.title}."
    if table.seed is not None and not (table.steps or table.race or state.draft):
        return _opened(state, replace(fresh, example=table.example), notice)
    try:
        judged = table.under(house)
    except InvalidInput as error:
        notice = f"{notice} The cards were dealt again, because they do not fit. {problem_words(error)} {_WAY_BACK}"
        return _opened(state, fresh, notice)
    if fresh.start != dealt(table.house, players, table.seed or 0, table.rounds).start:
        judged, notice = replace(judged, seed=None), f"{notice} They deal differently: press Deal to see how."
    if judged.start != table.start:
        return _opened(state, judged, f"{notice} Your cards were fitted to their deck and row.")
    draft = state.draft
    if draft and draft.versions[-1] == table.position != judged.position:
        draft = None  # The moves now lead elsewhere, and nothing had been changed.
    return replace(state, table=judged, draft=draft, picked=(), choices=(), notice=notice)


def show_all(state: State, event: Data) -> State:
    """Turn the hidden cards face up, or back."""
    return replace(state, all_shown=event["value"], notice="")
