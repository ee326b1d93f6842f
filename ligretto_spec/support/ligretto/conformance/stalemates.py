"""Stalemates, and positions that are one card away from one. Random play hardly ever gets there."""

from collections.abc import Collection, Mapping
from random import Random
from types import MappingProxyType

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card, names
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.hand import showable
from ligretto_spec.spec.ligretto.position import Player
from ligretto_spec.spec.ligretto.rules import Rules

from .draft import Draft, Miss, keeps_gaps, outlasts_a_stack
from .plays import any_seat
from .rows import bury, free_by_building, idle_row, tangle
from .tables import table


def stalled(
    rules: Rules,
    rng: Random,
    players: int,
    stacks: Mapping[int, int] = MappingProxyType({}),
    builder: int | None = None,
) -> tuple[Draft, list[list[str]]]:
    """A position in which the cards that could help lie where nobody gets at them; and those cards, by seat.

    `stacks` sets the size of some seats' stacks. The seat `builder` has a row that builds within it may set free.
    """
    piles, row_number = (_tight_centre if players <= 3 and rng.random() < 0.4 else _loose_centre)(rules, rng, players)
    draft = table(rules, rng, players, piles, others=0)
    wanted = openings(rules.deck, draft.position().centre)
    in_the_stack = rng.choice([0, 0.6, 1, 1])
    useful = []
    for seat in range(players):
        full = rules.layout.stack
        tops = idle_row(draft, seat, wanted, row_number, rng)
        if seat == builder:
            tops = (bury if rng.random() < 0.7 else tangle)(draft, seat, wanted, rng)
        draft.resize(seat, "stack", stacks.get(seat, rng.choice([full] * 4 + [rng.randint(1, full)])))
        useful.append(_hide(draft, seat, wanted, tops, in_the_stack, rng))
    return draft, useful


def _loose_centre(rules: Rules, rng: Random, players: int) -> tuple[list[tuple[str, int]], int]:
    """A few piles, by suit and height; and a number for the cards of the row."""
    piles = []
    # With an empty centre, even a program that lets too many cards fit agrees that the table is stuck.
    for suit in rules.deck.suits if rules.deck.ranks > 3 and rng.random() < 0.8 else ():
        height = rules.deck.ranks if rng.random() < 0.08 else rng.randint(1, 4)
        piles += [(suit, height)] * rng.choice([0, 1, 1, min(players, 3)])
    return piles, rng.randint(1, rules.deck.ranks)


def _tight_centre(rules: Rules, rng: Random, players: int) -> tuple[list[tuple[str, int]], int]:
    """Every low card is out, so that a seat has few to hide; and the row takes only those that the centre does."""
    height, finished = rng.randint(1, max(1, rules.deck.ranks // 4)), rng.choice([0, 1, 1, 2])
    suits = enumerate(rng.sample(rules.deck.suits, 4))
    return [(suit, rules.deck.ranks if index < finished else height) for index, suit in suits] * players, height + 2


def _hide(
    draft: Draft, seat: int, wanted: Collection[str], tops: Collection[str], in_the_stack: float, rng: Random
) -> list[str]:
    player = draft.players[seat]
    pool = len(player["hand"]) + len(player["discard"])
    draft.resize(seat, "hand", rng.choice([0, 1, 2, pool, pool, rng.randint(0, pool), rng.randint(0, pool)]))
    loose = player["stack"] + player["hand"] + player["discard"]
    useful = [card for card in loose if card in wanted or (tops and not all(draft.misfits(card, top) for top in tops))]
    stack = [(player["stack"], index) for index in range(len(player["stack"]) - 1)]
    unshown = _places(draft, seat, shown=False)
    if len(useful) > len(stack) + len(unshown):
        raise Miss
    for places in (stack, unshown):
        rng.shuffle(places)
    for card in useful:
        draft.swap(seat, card, *(stack if stack and (not unshown or rng.random() < in_the_stack) else unshown).pop())
    return useful


def _places(draft: Draft, seat: int, *, shown: bool) -> list[tuple[list[str], int]]:
    """The places in hand and discard whose cards flipping shows, or those whose cards it never does."""
    player = draft.players[seat]
    hand, discard = (tuple(map(Card, player[name])) for name in ("hand", "discard"))
    cards = Player(stack=(), row=(), hand=hand, discard=discard)
    seen = set(names(showable(draft.rules, cards, draft.state.get("singles", False))))
    piles = (player["hand"], player["discard"])
    return [(pile, index) for pile in piles for index, card in enumerate(pile) if (card in seen) == shown]


def _nudge(draft: Draft, seat: int, useful: list[str], rng: Random) -> None:
    """Change one thing that may end the stalemate."""
    change = rng.choice(["shown"] * 5 + ["pool"] * 4 + ["discard", "stack", "stack", "row", "covered"])
    if useful and change in ("discard", "stack", "row"):
        draft.bring(seat, rng.choice(useful), change, rng.randrange(60))
    elif useful and change == "covered" and draft.rules.building.draws_on():
        free_by_building(draft, seat, rng.choice(useful), rng)
    elif useful and (
        places := _places(draft, seat, shown=True) + _places(draft, seat, shown=False) * (change == "pool")
    ):
        draft.swap(seat, rng.choice(useful), *rng.choice([*places, places[0], places[-1]]))


def _remedy(draft: Draft, rng: Random) -> Data:
    pools = [player["hand"] + player["discard"] for player in draft.players]
    hands = {"hands": [rng.sample(pool, len(pool)) for pool in pools]} if draft.rules.stalemate.shuffles else {}
    return {"do": "stalemate", **hands}


def _is_it_stuck(draft: Draft, rng: Random) -> Data:
    """Asked outright, or by trying the remedy."""
    return {"op": "stuck", "position": draft.json} if rng.random() < 0.6 else draft.play(_remedy(draft, rng))


def stuck_but_for(rules: Rules, rng: Random, players: int) -> Data:
    """A table on which no card can be played, but a seat can call or refill, or the round is over."""
    seat = any_seat(rng, players)
    change = rng.choice(["over", *["call"] * 2 * outlasts_a_stack(rules), *["gap"] * 2 * keeps_gaps(rules)])
    draft, _ = stalled(rules, rng, players, {seat: 0 if change == "call" else max(1, rules.layout.stack - 3)})
    if change == "over":
        draft.state["over"] = True
    if change == "gap":
        player = draft.players[seat]
        # Under the stack, the card changes nothing that flipping shows.
        player["stack"][:0] = (pile := rng.choice(player["row"]))
        pile.clear()
    return _is_it_stuck(draft, rng)


def nearly_stuck(rules: Rules, rng: Random, players: int) -> Data:
    """Whether the table is stuck, when it is or one card says otherwise."""
    draft, useful = stalled(rules, rng, players)
    seat = any_seat(rng, players)
    if rng.random() < 0.7:
        _nudge(draft, seat, useful[seat], rng)
    return _is_it_stuck(draft, rng)


def blocked_rows(rules: Rules, rng: Random, players: int) -> Data | None:
    """Whether a card or a gap that row-to-row builds could uncover ends the stalemate."""
    if "row" not in rules.building.draws_on():
        return None
    draft, _ = stalled(rules, rng, players, builder=any_seat(rng, players))
    return _is_it_stuck(draft, rng)


def remedy(rules: Rules, rng: Random, players: int) -> Data:
    """The remedy, in a stalemate that it could break or in a dead one; at times with flips after it."""
    draft, _ = stalled(rules, rng, players)
    flips = [{"do": "flip", "player": rng.randrange(players)}] * rng.choice([0, 1, 1, 2])
    return draft.play(_remedy(draft, rng), *flips * (not rules.stalemate.shuffles))
