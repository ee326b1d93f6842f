"""Random valid positions that lean towards the corners: pairs, short hands, gaps, equal tops and stalemates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Literal, TypeAlias

from ligretto_spec.spec.core.cards import HIGHEST_RANK, Card, Cards, card_of, replaced
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play
from ligretto_spec.spec.stress.pack import PACK, SLOTS, distance
from ligretto_spec.spec.stress.position import Player, Position, cards_left
from ligretto_spec.spec.stress.rules import Rules

Tops: TypeAlias = Literal["any", "equal", "different"]
_RANKS = range(1, HIGHEST_RANK + 1)


def keeps_pairs_apart(rules: Rules) -> bool:
    """Whether one rank can show in two slots of a row."""
    return rules.pairs.slot_for(((card_of("S", 1),), (), (), ()), 1, card_of("H", 1)) == 1


def piles_up(rules: Rules) -> bool:
    """Whether a slot can come to hold several cards."""
    return rules.pairs.allows_merging() or not keeps_pairs_apart(rules)


def shows_a_pair(player: Player) -> bool:
    """Whether one rank shows in two slots of the row."""
    ranks = [pile[-1].rank for pile in player.row if pile]
    return len(set(ranks)) < len(ranks)


def table(
    rules: Rules,
    rng: Random,
    *,
    hands: Sequence[bool] | None = None,
    slots: Sequence[int] | None = None,
    tops: Tops = "any",
    fit: float = 0.3,
    pair: float = 0.15,
) -> Position:
    """A position that play could lead to, as far as its rows go.

    `hands` says who has one, and `slots` how many slots the others have filled. About the share `fit` of the row's
    cards fits, and the share `pair` repeats a rank.
    """
    free = rng.sample(PACK, len(PACK))
    first = _take(free, [rng.choice([*_RANKS, 1, HIGHEST_RANK])])
    equal = tops == "equal" or (tops == "any" and rng.random() < 0.15)
    centre = [[first], [_take(free, [rank for rank in _RANKS if (rank == first.rank) == equal])]]
    hands = hands or [rng.random() < 0.7 for _ in centre]
    slots = slots or [rng.randint(1, SLOTS) for _ in centre]
    shown = [pile[0] for pile in centre]
    rows = [
        _row(rules, rng, free, shown, SLOTS if hand else filled, fit, pair)
        for hand, filled in zip(hands, slots, strict=True)
    ]
    held = [_drawn_next(rng, free, row) if hand else [] for hand, row in zip(hands, rows, strict=True)]
    piles = [*centre, *filter(None, held)]
    rng.shuffle(piles)
    for pile in piles:
        size = len(free) if pile is piles[-1] else rng.choice([0, 0, 1, 2, rng.randint(3, 20)])
        pile[:0], free = free[:size], free[size:]
    players = tuple(Player(hand=tuple(hand), row=tuple(row)) for hand, row in zip(held, rows, strict=True))
    return Position(players=players, centre=tuple(map(tuple, centre)), over=not all(map(cards_left, players)))


def _take(free: list[Card], ranks: Sequence[int]) -> Card:
    """A free card of one of these ranks, if there is one."""
    card = next((card for card in free if card.rank in ranks), free[0])
    free.remove(card)
    return card


def _row(
    rules: Rules, rng: Random, free: list[Card], tops: Sequence[Card], filled: int, fit: float, pair: float
) -> list[Cards]:
    fitting = [card.rank for card in PACK[:HIGHEST_RANK] if any(distance(card, top) == 1 for top in tops)]
    row: list[Cards] = []
    for _ in range(filled):
        seen, fits = [pile[0].rank for pile in row], rng.random() < fit
        ranks = [rank for rank in _RANKS if rank not in seen and (rank in fitting) == fits]
        if seen and keeps_pairs_apart(rules) and rng.random() < pair:
            ranks = seen
        card = _take(free, [rank for rank in ranks if any(each.rank == rank for each in free)] or _others(seen))
        more = rng.choice([1, 1, 2]) if piles_up(rules) and rng.random() < pair else 0
        beneath = [each for each in free if each.rank == card.rank][:more]
        free[:] = [each for each in free if each not in beneath]
        row.append((*beneath, card))
    return rng.sample([*row, *[()] * (SLOTS - filled)], SLOTS)


def _others(ranks: Sequence[int]) -> list[int]:
    return [rank for rank in _RANKS if rank not in ranks]


def _drawn_next(rng: Random, free: list[Card], row: Sequence[Cards]) -> list[Card]:
    """The top of a hand, often of ranks that the row shows."""
    ranks = [pile[0].rank for pile in row]
    return [_take(free, ranks if rng.random() < 0.4 else _RANKS) for _ in range(rng.choice([1, 1, 2, 3]))]


def stalled(rules: Rules, rng: Random, hands: Sequence[bool] | None = None) -> Position:
    """Most often a stalemate."""
    return table(rules, rng, hands=hands, tops="different", fit=0, pair=0.03)


def finished(rules: Rules, rng: Random) -> Position:
    """A round that is over, with moves that would still be open."""
    winner = rng.randrange(2)
    hands = [seat != winner and rng.random() < 0.7 for seat in range(2)]
    slots = [0 if seat == winner else rng.randint(1, SLOTS) for seat in range(2)]
    return table(rules, rng, hands=hands, slots=slots, tops=rng.choice(["any", "equal"]), fit=rng.random(), pair=0.4)


def tries(position: Position, seat: int) -> list[Move]:
    """A seat's plays and merges of every card in the rows and on top of its hand, and its call."""
    own = position.players[seat]
    cards = [*chain(*own.row), *own.hand[-1:], *(pile[-1] for pile in position.players[1 - seat].row if pile)]
    plays = [Play(player=seat, card=card, onto=pile[-1]) for card in cards for pile in position.centre]
    merges = [Merge(player=seat, card=card, slot=slot) for card in chain(*own.row) for slot in range(SLOTS)]
    return [*plays, *merges, Call(player=seat)]


def trimmed(position: Position, keep: int) -> Position:
    """The top cards of the centre piles alone. The others go under a hand, or with no hand under the second pile."""
    centre, rest = [pile[-keep:] for pile in position.centre], position.centre[0][:-keep] + position.centre[1][:-keep]
    for seat, player in enumerate(position.players):
        if player.hand:
            players = replaced(position.players, seat, replace(player, hand=rest + player.hand))
            return replace(position, players=players, centre=tuple(centre))
    return replace(position, centre=(centre[0], rest + centre[1]))
