"""A program's deals: whether they are right, and which deck and layout they show."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, product
from typing import Literal, TypeVar

from ligretto_spec.protocol.values import read_sketch
from ligretto_spec.spec.core.cards import HIGHEST_RANK, MOST_PLAYERS, SUITS, Card
from ligretto_spec.spec.core.errors import InvalidInput, counted
from ligretto_spec.spec.ligretto.deal import stack_sizes
from ligretto_spec.spec.ligretto.moves import Play
from ligretto_spec.spec.ligretto.policies.deck import Deck, Layout, whole_pile
from ligretto_spec.spec.ligretto.rules import Rules, seats
from ligretto_spec.support.conformance import Ask, Limits
from ligretto_spec.support.contents import PLAYERS, Contents, Difference, imbalance
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import Question, playing

from ..game import GAME
from .habits import CENTRE, face

T = TypeVar("T")
_ORDERS: tuple[Literal["up", "down"], ...] = ("up", "down")
_ALL_KEYS = ("deck.suits", "deck.ranks", "deck.max_players", "layout.stack", "layout.row")


def deal_faults(rules: Rules, deal: Question, got: Contents) -> Iterator[Difference]:
    """How a deal has the wrong shape."""
    players = deal.players
    yield Difference(PLAYERS, players, got[PLAYERS], "deck.players")
    for seat in range(got[PLAYERS]):
        wrong = imbalance(Counter(rules.deck.cards), Counter(_cards(got, seat)))
        yield Difference(Place("deck", seat), "each card once", wrong or "each card once", "deck.cards")
    yield from _stack_faults(rules, deal, got)
    for seat in range(got[PLAYERS]):
        row, discard = Place("row", seat), Place("discard", seat)
        slots = counted(len(got[row]), "slot")
        if any(len(pile) != 1 for pile in got[row]):
            slots += ", not of one card each"
        yield Difference(row, counted(rules.layout.slots(players), "slot"), slots, "setup.row")
        yield Difference(discard, (), got[discard], "setup.hand")
        yield Difference(Place("fines", seat), 0, got.get(Place("fines", seat), 0), "setup.hand")
    yield Difference(CENTRE, (), got[CENTRE], "setup.hand")
    yield Difference(Place("over"), False, got[Place("over")], "setup.hand")


def _stack_faults(rules: Rules, deal: Question, got: Contents) -> Iterator[Difference]:
    """Stacks that are all off by the same number are wrong in themselves. Otherwise the handicap is."""
    sizes = list(zip(stack_sizes(rules, deal.players, deal.rounds), dealt_stacks(got), strict=False))
    is_uniform = len({size - right for right, size in sizes}) == 1
    is_ignored = all(size == rules.layout.stack for _, size in sizes)
    rule = "setup.stack" if is_uniform and not is_ignored else "setup.handicap"
    for seat, (right, size) in enumerate(sizes):
        yield Difference(Place("stack", seat), counted(right, "card"), counted(size, "card"), rule)


def dealt_stacks(got: Contents) -> list[int]:
    """The size of each seat's stack."""
    return [len(got[Place("stack", seat)]) for seat in range(got[PLAYERS])]


def _cards(got: Contents, seat: int) -> list[Card]:
    own = chain(*(got[Place(name, seat)] for name in ("stack", "hand", "discard")), *got[Place("row", seat)])
    played = (card for card in chain(*got[CENTRE]) if card.endswith(f"@{seat}"))
    return [Card(face(card)) for card in chain(own, played)]


def commonest(values: Iterable[T]) -> T | None:
    """The value that comes most often."""
    return next((value for value, _ in Counter(values).most_common(1)), None)


def read_setup(rules: Rules, limits: Limits, ask: Ask) -> tuple[Rules, list[str]]:
    """The rules with the program's deck and layout, and the keys that did not show."""
    sizes = [size for size in range(2, MOST_PLAYERS + 2) if limits.players is None or size in limits.players]
    deals, players = _deals(sizes, ask), min(set(sizes) & set(seats(rules)), default=min(sizes, default=2))
    found, unseen = None, list(_ALL_KEYS)
    if deals:
        is_limit = max(deals) < max(sizes) or (limits.players and rules.deck.max_players < max(deals) <= MOST_PLAYERS)
        most, unseen = (max(deals), []) if is_limit else (rules.deck.max_players, ["deck.max_players"])
        with suppress(InvalidInput):
            deck = replace(_deck(rules.deck, deals[min(deals)]), max_players=most)
            found = rules.replace(deck=deck, layout=_layout(rules.layout, deals))
        if min(deals) > 2 or max(deals) < min(4, most):
            unseen.append("layout.row")
    if found is None:
        found, unseen = _by_trial(rules, limits, players, ask), list(_ALL_KEYS)
    order = _order(found, limits, players, ask) if found.deck.ranks > 2 else found.deck.order
    if order is None:
        return found, [*unseen, "deck.order"]
    return found.replace(deck=replace(found.deck, order=order)), unseen


def _deals(sizes: list[int], ask: Ask) -> dict[int, Contents]:
    """A deal for each size of table, until two in a row are refused. A deal for another size is a bug, not a limit."""
    deals: dict[int, Contents] = {}
    for size in sizes:
        if got := ask(Question("deal", players=size)):
            deals[size] = got
        elif size - 1 in sizes and size - 1 not in deals:
            break
    return deals


def _deck(deck: Deck, deal: Contents) -> Deck:
    cards = [card for seat in range(deal[PLAYERS]) for card in _cards(deal, seat)]
    is_french = commonest(card.suit in SUITS for card in cards)
    return replace(deck, suits="SHDC" if is_french else "RGBY", ranks=max((card.rank for card in cards), default=0))


def _layout(layout: Layout, deals: dict[int, Contents]) -> Layout:
    def sizes(name: str, deal: Contents) -> Iterator[int]:
        return (len(pile) for place, pile in deal.items() if place.name == name)

    # Under a fixed handicap the stacks differ. The commonest size needs the fewest exceptions.
    stacks = [dealt_stacks(deal) for deal in deals.values()]
    usual = commonest(chain(*stacks)) or 0
    stack = layout.stack if stacks[-1].count(layout.stack) >= max(1, stacks[-1].count(usual)) else usual
    slots = {players: commonest(sizes("row", deal)) or 0 for players, deal in deals.items()}
    if all(layout.slots(players) == count for players, count in slots.items()):
        return replace(layout, stack=stack)
    row = [slots[min(slots, key=lambda seen: abs(seen - size))] for size in range(2, min(max(slots), MOST_PLAYERS) + 1)]
    return shortest(Layout(stack=stack, row=tuple(row)), MOST_PLAYERS)


def shortest(layout: Layout, most_players: int) -> Layout:
    """The same layout, without the entries that no table needs."""
    row = list(layout.row[: most_players - 1])
    while len(row) > 1 and row[-1] == row[-2]:
        row.pop()
    return replace(layout, row=tuple(row))


def _by_trial(rules: Rules, limits: Limits, players: int, ask: Ask) -> Rules:
    """The usual deck and layout that suit a program without `deal` best. One that reads any card may suit several."""
    scored = {}
    for tried in _usual(rules):
        last = tried.deck.ranks - 1
        if all(_takes(tried, limits, players, height, ask) for height in (0, last)):
            scored[tried] = _takes(tried, limits, players, 1, ask), not _goes_higher(tried, limits, players, ask)
            if all(scored[tried]):
                break
    return max(scored, key=lambda tried: sum(scored[tried]), default=rules)


def _usual(rules: Rules) -> Iterator[Rules]:
    decks = [rules.deck, *(replace(rules.deck, suits="SHDC", ranks=ranks) for ranks in (HIGHEST_RANK, 10))]
    layouts = [rules.layout, Layout(row=(3,)), Layout(stack=13, row=(4,)), Layout(row=(5, 3))]
    for deck, layout, order in product(decks, layouts, _ORDERS):
        with suppress(InvalidInput):
            yield rules.replace(deck=replace(deck, order=order), layout=layout)


def _goes_higher(rules: Rules, limits: Limits, players: int, ask: Ask) -> bool:
    """Whether the program takes a card beyond the last of this deck."""
    with suppress(InvalidInput):
        longer = rules.replace(deck=replace(rules.deck, ranks=rules.deck.ranks + 1))
        return _takes(longer, limits, players, rules.deck.ranks, ask)
    return False


def _order(rules: Rules, limits: Limits, players: int, ask: Ask) -> Literal["up", "down"] | None:
    """Which card follows a 1. Where a bug allows both or neither, the cards after it decide."""
    candidates = {order: rules.replace(deck=replace(rules.deck, order=order)) for order in _ORDERS}
    for height in range(1, min(4, rules.deck.ranks)):
        taken = [order for order, each in candidates.items() if _takes(each, limits, players, height, ask)]
        if len(taken) == 1:
            return taken[0]
    return None


def _takes(rules: Rules, limits: Limits, players: int, height: int, ask: Ask) -> bool:
    """Whether the program lets the next card go from the row onto a pile of this height."""
    run = whole_pile(rules.deck, rules.deck.suits[0])
    card, top = run[height], run[height - 1] if height else None
    if "play" not in limits.ops or not limits.has("play"):
        return ask(Question("fits", card=card, top=top)) == {Place("fits"): True}
    sketch = {"players": [{"row": [card]}, *[{}] * (players - 1)], "centre": [[f"{top}@1"]] if top else []}
    position = read_sketch(GAME, rules, sketch)
    got = ask(playing(position, Play(player=0, card=card, onto=position.centre[0][-1] if top else None)))
    if not got or got.get(Place("row", 0), ())[1:] != position.players[0].row[1:]:
        return False
    # The pile may have been set aside, or the card left behind as well.
    return card not in _cards({**got, CENTRE: ()}, 0) or any(face(pile[-1]) == card for pile in got[CENTRE])
