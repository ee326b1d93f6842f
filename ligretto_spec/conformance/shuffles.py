"""Whether a program shuffles its deals, judged from a sample of them.

A fair shuffle fails each of the four tests less than once in a million runs. docs/shuffles-and-leaks.md has the sums.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from math import ceil, log, sqrt
from random import Random
from typing import Any, NamedTuple, TypeAlias

from ligretto_spec.support.conformance import Dealing
from ligretto_spec.support.contents import Contents
from ligretto_spec.support.places import Places, places_of
from ligretto_spec.support.questions import Question

from . import generate
from .audit import Audit, Flaw
from .clients.replies import Reply
from .judge import Judge, Observation
from .pool import Pool

WAIVER = "shuffle"
"""The entry of `lacks` for a program that deals a fixed order on purpose."""
ENOUGH_DECKS = 1200
"""So many show a sort with a coin-flip comparator. With fewer, a shuffle can fail but cannot pass."""
FEWEST_DEALS = 24
"""With fewer, fair draws of dice could come out alike too often."""
_MOST_DEALS = 10_000
_MOST_DECKS_IN_A_DEAL = 4
_TOO_UNLIKELY = 1e-6
_MOST_DEVIATIONS = 5.7
"""A normal variable exceeds this once in 10^8 tries. That leaves a factor of 100 for the error of the approximation."""

Slot: TypeAlias = tuple[str, int | None, int | None, int | None]
"""The name of a place, its seat, the pile in a group, and the height in a pile whose order counts."""
Deck: TypeAlias = tuple[tuple[Slot, str], ...]
"""Where each card of one shuffled deck lies."""


class Sign(NamedTuple):
    """A sign of a bad shuffle."""

    symptom: str
    expected: str
    got: str


def sample_for(judge: Judge, seed: int, effort: float) -> Question:
    """The deals to ask for. A large table has more decks, and a small one leaves more of a shared pack in order."""
    sizes, decks = generate.table_sizes(judge.rules, judge.limits), 1
    players = sizes[0]
    if judge.conformance.dealing.own_decks:
        players = decks = max(size for size in sizes if size <= max(players, _MOST_DECKS_IN_A_DEAL))
    deals = max(ceil(ENOUGH_DECKS * effort / decks), FEWEST_DEALS if effort >= 1 else 1)
    return Question("deal", players=players, seed=abs(seed), sample=deals)


def audit(pool: Pool, judge: Judge, question: Question) -> Audit:
    """Ask for a sample of deals, and test it."""
    dealing, places = judge.conformance.dealing, _places(judge)
    if WAIVER in judge.limits.lacks:
        return Audit(not_checked={dealing.rule: "waived"})
    if not judge.limits.asks("deal"):
        return Audit(not_checked={dealing.rule: 'the program has no op "deal"'})
    too_few = {dealing.rule: "too few deals to test the shuffle"}
    replies = _deals(pool, judge, question) if question.sample >= FEWEST_DEALS else []
    if len(replies) < FEWEST_DEALS:
        return Audit(not_checked=too_few)
    deals = [decks_in(places, dealing, reply.contents) for reply in replies]
    decks = [deck for deal in deals for deck in deal]
    if len({len(deal) for deal in deals}) > 1 or len({tuple(sorted(card for _, card in deck)) for deck in decks}) != 1:
        return Audit(not_checked={dealing.rule: "its deals do not all have the same cards"})
    sign = next(signs(places, deals), None)
    if sign is None:
        return Audit(not_checked=too_few if len(decks) < ENOUGH_DECKS else {}, answers=len(replies))
    flaw = Flaw(
        rule=dealing.rule,
        symptom=sign.symptom,
        request=pool.request(judge, question),
        reply=replies[0],
        differences=(("shuffle", sign.expected, sign.got),),
    )
    return Audit(flaws=[flaw], answers=len(replies))


def _places(judge: Judge) -> Places[Any]:
    """A pile that a program keeps in an order of its own, such as sorted, says nothing of the shuffle's order."""
    places, waivers = places_of(judge.game), judge.conformance.waivers
    own = (name for waiver in waivers if waiver.entry in judge.limits.lacks for name in waiver.unordered)
    return replace(places, unordered=(*places.unordered, *own))


def _deals(pool: Pool, judge: Judge, question: Question) -> list[Reply]:
    """The answers up to the first that is not a deal. Seeds lie far apart, as close ones upset simple generators."""
    request = pool.request(judge, Question("deal", players=question.players))
    seeds = Random(question.seed).sample(range(2**31 - 1), min(question.sample, _MOST_DEALS))
    replies: list[Reply] = []
    broken: set[str] = set()
    is_refused = False
    asks = ((question, request | {"seed": seed}, seed) for seed in seeds if not is_refused)
    for _, reply, seed in pool.client.ask_each(judge.rules, asks):
        seen = Observation(Question("deal", players=question.players, seed=seed), reply)
        if (outcome := judge.outcome(seen)).failed and (rule := outcome.wrong[0].rule) not in broken:
            # A deal that is wrong in itself is an ordinary finding.
            broken.add(rule)
            pool.observations.setdefault(seen.question, seen)
        if not (is_refused := is_refused or bool(reply.trouble)):
            replies.append(reply)
    return replies


def notes_on(judge: Judge, dealt: Sequence[Contents]) -> Iterator[str]:
    """A sign in deals that we did not ask for. It is not a finding, as they may replay one seed on purpose."""
    places = _places(judge)
    sign = next(signs(places, [decks_in(places, judge.conformance.dealing, each) for each in dealt]), None)
    if sign and WAIVER not in judge.limits.lacks:
        yield f"The deals do not look shuffled: {sign.got}."


def decks_in(places: Places[Any], dealing: Dealing, contents: Contents) -> list[Deck]:
    """Each seat's own deck, or else the one that all share."""
    decks: dict[int | None, list[tuple[Slot, str]]] = {}
    for (name, seat), value in contents.items():
        piles = enumerate(value) if name in places.groups else [(None, value)] if name in places.piles else []
        is_ordered = name not in places.unordered
        owner, holder = (seat, None) if dealing.own_decks else (None, seat)
        for index, pile in piles:
            decks.setdefault(owner, []).extend(
                ((name, holder, index, height if is_ordered else None), dealing.as_drawn(card))
                for height, card in enumerate(pile)
                if card
            )
    return [tuple(deck) for deck in decks.values() if deck]


def signs(places: Places[Any], deals: Sequence[Sequence[Deck]]) -> Iterator[Sign]:
    """What is wrong with deals whose decks all have the same cards. An earlier sign brings the later ones with it."""
    yield from _one_order(deals)
    yield from _shared_order(deals)
    decks = [deck for deal in deals for deck in deal]
    if len(decks) >= ENOUGH_DECKS and len({card for _, card in decks[0]}) > 1:
        yield from _favoured_places(decks)
        yield from _favoured_neighbours(places, decks)


def _one_order(deals: Sequence[Sequence[Deck]]) -> Iterator[Sign]:
    for seat, decks in enumerate(zip(*deals, strict=True)):
        if 2 * (same := max(Counter(decks).values())) > len(deals):
            whose = f" for seat {seat}" if len(deals[0]) > 1 else ""
            got = f"the same order{whose} in {same} of {len(deals)} deals"
            yield Sign("not-shuffled", "a new order in each deal", got)


def _shared_order(deals: Sequence[Sequence[Deck]]) -> Iterator[Sign]:
    for one, other in combinations(range(len(deals[0])), 2):
        if 2 * (same := sum(deal[one] == deal[other] for deal in deals)) > len(deals):
            got = f"seats {one} and {other} have the same order in {same} of {len(deals)} deals"
            yield Sign("shared-order", "each seat's deck shuffled by itself", got)


def _favoured_places(decks: Sequence[Deck]) -> Iterator[Sign]:
    """Pearson's chi-squared test of cards against slots. Slots that only some deals fill are counted as one."""
    filled = set.intersection(*({slot for slot, _ in deck} for deck in decks))
    counts = Counter((slot if slot in filled else None, card) for deck in decks for slot, card in deck)
    sizes = Counter(slot if slot in filled else None for deck in decks for slot, _ in deck)
    copies, size = Counter(card for _, card in decks[0]), len(decks[0])
    fair = {(slot, card): sizes[slot] * copies[card] / size for slot in sizes for card in copies}
    excess = {cell: (counts[cell] - mean) ** 2 / mean for cell, mean in fair.items()}
    # Cards are dealt without replacement, which makes the sum larger by size / (size - 1).
    statistic, freedom = sum(excess.values()) * (size - 1) / size, (len(sizes) - 1) * (len(copies) - 1)
    if freedom and _deviations(statistic, freedom) > _MOST_DEVIATIONS:
        slot, card = cell = max(excess, key=excess.__getitem__)
        expected = f"every card as likely in every place, so {card} {_where(slot)} about {fair[cell]:.0f} times"
        test = f"over all places, chi-squared is {statistic:.0f} on {freedom} degrees of freedom"
        yield Sign("biased", expected, f"{counts[cell]} times in {len(decks)} decks; {test}")


def _deviations(statistic: float, freedom: int) -> float:
    """A chi-squared statistic as a standard normal one, after Wilson and Hilferty."""
    variance = 2 / (9 * freedom)
    return float((statistic / freedom) ** (1 / 3) - 1 + variance) / sqrt(variance)


def _where(slot: Slot | None) -> str:
    if slot is None:
        return "in the other places"
    name, seat, index, height = slot
    place = f"the {name}" if seat is None else f"seat {seat}'s {name}"
    if index is not None:
        return f"in pile {index} of {place}"
    return f"in {place}" if height is None else f"as card {height + 1} from the bottom of {place}"


def _favoured_neighbours(places: Places[Any], decks: Sequence[Deck]) -> Iterator[Sign]:
    """A cut puts every card in every place equally often, but leaves it on the same neighbour."""
    ordered, size = set(places.piles) - set(places.unordered), len(decks[0])
    counts = Counter(
        (below, above)
        for deck in decks
        for (_, below), (slot, above) in pairwise(deck)
        if slot[3] and slot[0] in ordered
    )
    for (below, above), count in counts.most_common(1):
        # Chernoff's bound for one pair, which a fair shuffle makes with a chance of at most 1 / size.
        mean = len(decks) / size
        if count > mean and count - mean - count * log(count / mean) < log(_TOO_UNLIKELY / size**2):
            expected = f"new neighbours in each deal, so {above} on {below} about {mean:.0f} times"
            yield Sign("biased", expected, f"{count} times in {len(decks)} decks")
