"""Reading a program's deck and layout: off its deals, or failing that by trying the usual ones."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from math import inf
from typing import Literal, TypeAlias

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import COLOURS, HIGHEST_RANK, MOST_PLAYERS, SUITS, Card, names
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.ligretto.policies.deck import Deck, Layout, whole_pile
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.conformance import Ask, Hello

from ..sketch import complete
from .compare import normal
from .draft import face
from .fairness import hinted
from .measure import commonest, position_in
from .plays import play

Order: TypeAlias = Literal["up", "down"]
_ORDERS: tuple[Order, ...] = ("up", "down")
_ALL_KEYS = ("deck.suits", "deck.ranks", "deck.max_players", "layout.stack", "layout.row")


def read_setup(rules: Rules, hello: Hello, ask: Ask) -> tuple[Rules, list[str]]:
    """The rules with the program's deck and layout, and the keys that did not show."""
    sizes = [size for size in range(2, MOST_PLAYERS + 2) if hello.players is None or size in hello.players]
    deals, refused = _deals(sizes, ask)
    found, unseen = None, list(_ALL_KEYS)
    if deals:
        most, unseen = _most_players(rules, hello, max(deals), refused)
        with suppress(InvalidInput):
            found = rules.replace(
                deck=replace(_deck(rules.deck, deals), max_players=most), layout=_layout(rules.layout, deals)
            )
        unseen += ["layout.row"] * (min(deals) > 2 or max(deals) < min(4, most))
    if found is None:
        found, unseen = _by_trial(rules, hello, sizes[0] if sizes else 2, ask), list(_ALL_KEYS)
    order = _order(found, hello, sizes[0] if sizes else 2, ask) if found.deck.ranks > 2 else found.deck.order
    if order is None:
        return found, [*unseen, "deck.order"]
    return found.replace(deck=replace(found.deck, order=order)), unseen


def _deals(sizes: list[int], ask: Ask) -> tuple[dict[int, list[Data]], bool]:
    """The seats of a deal for each size of table, up to the first two that fail; and whether those were refused."""
    deals: dict[int, list[Data]] = {}
    failed: list[Data | None] = []
    for size in sizes:
        answer = ask({"op": "deal", "players": size, "seed": 0})
        if (position := position_in(answer)) and len(position["players"]) == size:
            deals[size], failed = normal(position)["players"], []
        elif len(failed := [*failed, answer]) == 2:
            break
    return deals, bool(failed) and all(answer and "error" in answer for answer in failed)


def _most_players(rules: Rules, hello: Hello, dealt: int, refused: bool) -> tuple[int, list[str]]:
    if refused or (hello.players and rules.deck.max_players < dealt <= MOST_PLAYERS):
        return dealt, []
    return rules.deck.max_players, ["deck.max_players"]


def _deck(deck: Deck, deals: dict[int, list[Data]]) -> Deck:
    seats = [
        [card for pile in (*player["row"], player["stack"], player["hand"], player["discard"]) for card in pile]
        for deal in deals.values()
        for player in deal
    ]
    cards = [Card(name) for seat in seats[:8] for name in seat if name[0] != '"' and "@" not in name]
    suits = commonest(COLOURS if card.suit in COLOURS else SUITS for card in cards)
    return replace(
        deck, suits="SHDC" if suits == SUITS else "RGBY", ranks=max((card.rank for card in cards), default=0)
    )


def _layout(layout: Layout, deals: dict[int, list[Data]]) -> Layout:
    stack = commonest(len(player["stack"]) for deal in deals.values() for player in deal) or 0
    slots = {size: commonest(len(player["row"]) for player in deal) or 0 for size, deal in deals.items()}
    if all(layout.slots(size) == count for size, count in slots.items()):
        return replace(layout, stack=stack)
    row = [slots[min(slots, key=lambda seen: abs(seen - size))] for size in range(2, min(max(slots), MOST_PLAYERS) + 1)]
    return shortest(Layout(stack=stack, row=tuple(row)), MOST_PLAYERS)


def shortest(layout: Layout, most_players: int) -> Layout:
    """The same layout, without the entries that no table needs."""
    row = list(layout.row[: most_players - 1])
    while len(row) > 1 and row[-1] == row[-2]:
        row.pop()
    return replace(layout, row=tuple(row))


def _by_trial(rules: Rules, hello: Hello, players: int, ask: Ask) -> Rules:
    """The first usual deck and layout that suit the program best. One that reads any card may suit several."""
    best, fewest = rules, inf
    for tried in _usual(rules):
        takes = partial(_takes, tried, hello, players, ask=ask)
        if takes(0) and takes(tried.deck.ranks - 1):
            faults = (not takes(min(1, tried.deck.ranks - 1))) + _goes_higher(tried, hello, players, ask)
            if not faults:
                return tried
            best, fewest = (tried, faults) if faults < fewest else (best, fewest)
    return best


def _usual(rules: Rules) -> Iterator[Rules]:
    decks = [rules.deck, *(replace(rules.deck, suits="SHDC", ranks=ranks) for ranks in (HIGHEST_RANK, 10))]
    layouts = [rules.layout, Layout(row=(3,)), Layout(stack=13, row=(4,)), Layout(row=(5, 3))]
    for deck, layout, order in product(decks, layouts, _ORDERS):
        with suppress(InvalidInput):
            yield rules.replace(deck=replace(deck, order=order), layout=layout)


def _order(rules: Rules, hello: Hello, players: int, ask: Ask) -> Order | None:
    """Which card follows a 1. Where a bug lets both or neither, the cards after it decide."""
    candidates = {each: rules.replace(deck=replace(rules.deck, order=each)) for each in _ORDERS}
    for height in range(1, min(4, rules.deck.ranks)):
        taken = [order for order, each in candidates.items() if _takes(each, hello, players, height, ask)]
        if len(taken) == 1:
            return taken[0]
    return None


def _takes(rules: Rules, hello: Hello, players: int, height: int, ask: Ask) -> bool:
    """Whether the program lets the next card go on a pile of this height."""
    run = names(whole_pile(rules.deck, rules.deck.suits[0]))
    request = _trying(rules, hello, players, card := run[height], run[height - 1] if height else None)
    if request["op"] == "fits":
        return (ask(request) or {}).get("fits") is True
    got = position_in(ask(request))
    row = request["position"]["players"][0]["row"]
    if not (got and got["players"]) or (got := normal(got))["players"][0]["row"] != row:
        return False
    # The pile may have been set aside, or the card left behind as well.
    seat = got["players"][0]
    return card not in seat["discard"] + seat["stack"] or any(face(pile[-1]) == card for pile in got["centre"])


def _goes_higher(rules: Rules, hello: Hello, players: int, ask: Ask) -> bool:
    """Whether the program's ruling says that a whole pile waits for a further card."""
    run = names(whole_pile(rules.deck, rules.deck.suits[0]))
    rulings = (ask(_trying(rules, hello, players, run[-1], run[-1])) or {}).get("rulings")
    return isinstance(rulings, list) and any(isinstance(x, dict) and x.get("code") == "wrong-number" for x in rulings)


def _trying(rules: Rules, hello: Hello, players: int, card: str, top: str | None) -> Data:
    """The plainest question that the program can be asked about a card for a top."""
    if "play" not in hello.ops or not hello.has("play"):
        return {"op": "fits", "card": card, "top": top}
    seats = [{"discard": [card]}, *[{}] * (players - 1)]
    position = complete(rules, {"players": seats, "centre": [[f"{top}@1"]] if top else []})
    return hinted(rules, {"op": "play", "position": position, "moves": [play(0, card, top and f"{top}@1")]})
