"""Numbers of a rule set that are read off a program's answers, and options that others keep from ever showing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import cast

from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.ligretto.policies.building import BuildDown
from ligretto_spec.spec.ligretto.policies.hand import Flipping
from ligretto_spec.spec.ligretto.policies.handicap import FixedHandicap, NoHandicap, ProgressiveHandicap
from ligretto_spec.spec.ligretto.policies.misplay import Fine
from ligretto_spec.spec.ligretto.policies.scoring import Count, Scoring
from ligretto_spec.spec.ligretto.policies.stalemate import EndRound
from ligretto_spec.spec.ligretto.position import Player
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.scoring import counts
from ligretto_spec.support.conformance import Sample
from ligretto_spec.support.places import Place
from ligretto_spec.support.properties import own_kinds

from ..possible import possible
from .setup import commonest, dealt_stacks, shortest


def guesses(rules: Rules, option: str, samples: Sequence[Sample]) -> Iterator[Policy]:
    """Guesses at the fine, the size of a flip, the scoring and the handicap."""
    with suppress(InvalidInput):
        if option == "misplay" and (points := commonest(_gains(samples, "play", "fines"))):
            yield Fine(points=points)
        if option == "flip":
            sizes = Counter(_gains(samples, "flip", "discard"))
            # A short hand turns fewer cards, so the largest flip is a guess too.
            counted = (*sorted(sizes)[-1:], *(size for size, _ in sizes.most_common(2)))
            yield from (replace(rules.flip, count=count) for count in counted)
        if option == "scoring" and (scoring := _scoring(list(_scores(rules, samples)))):
            yield scoring
        if option == "handicap":
            yield from _handicaps(rules, [sample for sample in samples if sample.question.op == "deal"])


def _handicaps(rules: Rules, deals: Sequence[Sample]) -> Iterator[Policy]:
    """The extra cards that each seat usually gets, and those that a seat gets for its one best round."""
    extras: defaultdict[int, list[int]] = defaultdict(list)
    steps = []
    for question, got in deals:
        for seat, size in enumerate(dealt_stacks(got)[: question.players]):
            extras[seat].append(size - rules.layout.stack)
            if ProgressiveHandicap().extra_cards(seat, question.rounds) == 1:
                steps.append(size - rules.layout.stack)
    # A small table has a longer row, which can cut a stack short. The largest guess makes up for that.
    for pick in (commonest, max):
        if extra := _trimmed([pick(each) or 0 for each in extras.values()]):
            yield FixedHandicap(extra=extra)
        if steps and (step := pick(steps) or 0) > 0:
            yield ProgressiveHandicap(step=step)


def _trimmed(extra: Sequence[int]) -> tuple[int, ...]:
    """The list without the zeros at its end."""
    return tuple(extra[: max((seat + 1 for seat, cards in enumerate(extra) if cards), default=0)])


def _gains(samples: Sequence[Sample], do: str, name: str) -> Iterator[int]:
    """By how much a program lets a pile or a number of the mover's grow in a lone move of one kind."""
    for question, got in samples:
        if [move.do for move in question.moves] == [do] and not question.position.singles:
            seat = question.moves[0].player
            old = getattr(question.position.players[seat], name)
            new = got.get(Place(name, seat), old)
            if (gain := new - old if isinstance(old, int) else len(new) - len(old)) > 0:
                yield gain


def _scores(rules: Rules, samples: Sequence[Sample]) -> Iterator[tuple[Count, Fraction]]:
    for question, got in samples:
        if question.op == "score" and len(scores := got[Place("scores")]) == question.table_size:
            seats = zip(counts(rules, question.position), scores, strict=True)
            yield from ((count, Fraction(score) + count.fines) for count, score in seats)


def _scoring(scores: list[tuple[Count, Fraction]]) -> Scoring | None:
    """The four numbers that the most scores agree on: two from the seats with no bonus, and then each bonus."""
    plain = [(count, score) for count, score in scores if not count.tens and not count.out]
    solutions = [
        ((x * b.stack - y * a.stack) / determinant, (y * a.centre - x * b.centre) / determinant)
        for (a, x), (b, y) in combinations(plain[:20], 2)
        if (determinant := a.centre * b.stack - b.centre * a.stack)
    ]
    if (best := commonest(solutions)) is None or solutions.count(best) < len(solutions) / 4:
        return None
    rest = [(count, score - best[0] * count.centre - best[1] * count.stack) for count, score in scores]
    out = commonest(extra for count, extra in rest if count.out and not count.tens) or Fraction()
    ten = commonest((extra - out * count.out) / count.tens for count, extra in rest if count.tens) or Fraction()
    if any(number.denominator != 1 for number in (*best, ten, out)):
        return None
    return Scoring(centre=int(best[0]), stack=int(best[1]), ten=int(ten), out=int(out))


def canonical(rules: Rules) -> Rules:
    """One form for rule sets that answer every question alike. Nothing is assumed of a user's own way of flipping."""
    deck, flip = rules.deck, rules.flip
    if deck.ranks == 2:
        # A run of two has one order.
        deck = replace(deck, order="up")
    if "flip" not in own_kinds(rules):
        # No flip can turn more than a deck. A packet of one has no order, and is never short.
        flip = replace(flip, count=min(flip.count, len(deck.cards)))
        flip = replace(flip, short="turn-rest", shows="third") if flip.count == 1 else flip
    rules = rules.replace(deck=deck, layout=shortest(rules.layout, deck.max_players), flip=flip)
    if "handicap" not in own_kinds(rules) and (extra := getattr(rules.handicap, "extra", None)) is not None:
        # Entries for seats that no table has do nothing, and nor do zeros at the end.
        # A stack has at least one card, and no more than the shortest row leaves.
        least, most = 1 - rules.layout.stack, len(deck.cards) - min(rules.layout.row) - rules.layout.stack
        extra = _trimmed([max(least, min(cards, most)) for cards in extra[: deck.max_players]])
        rules = rules.replace(handicap=FixedHandicap(extra=extra) if extra else NoHandicap())
    if not rules.win.has_goal:
        rules = rules.replace(win=replace(rules.win, ties="share"))
    return rules.replace(stalemate=EndRound()) if _is_always_dead(rules) else rules


def _is_always_dead(rules: Rules) -> bool:
    """Whether the remedy could never bring a useful card into play, so that every stalemate ends the round."""
    if rules.stalemate.is_allowed_any_time():
        return False
    # Not a dealt player, whom a handicap can leave with no hand.
    cards = rules.deck.cards
    player = Player(stack=cards[0::3], row=(), hand=cards[1::3], discard=cards[2::3])
    sources = {source for _, source in rules.stalemate.hopes(player)}
    numbers = range(1, rules.deck.ranks + 1)
    if "stack" in sources and (any(map(rules.stack_play.allows, numbers)) or "stack" in rules.building.draws_on()):
        return False
    hand_is_known = "flip" not in own_kinds(rules) and "recycle" not in own_kinds(rules)
    if "discard" in sources and not (hand_is_known and _shows_every_card(rules.flip, rules.recycle.shuffles)):
        return False
    return "row" not in sources and "stalemate" not in own_kinds(rules)


def _shows_every_card(flip: Flipping, shuffles: bool) -> bool:
    """Whether flipping can show any card, whatever the hand and the discard."""
    if flip.count == 1 or flip.short == "turn-rest":
        # Pairs that keep their order are reversed by each recycle, so two passes show both cards of each.
        return flip.count == 1 or shuffles or (flip.count, flip.shows) == (2, "first")
    # Topping up goes round the cards as a ring. A prime step reaches them all, or else empties the hand for a shuffle.
    return shuffles and flip.shows == "third" and all(flip.count % divisor for divisor in range(2, flip.count))


def as_played(rules: Rules) -> Rules:
    """One form for rule sets under which the same moves are legal, with the same effect, wherever play can lead."""
    building, sources, can = rules.building, tuple(rules.building.draws_on()), possible(rules)
    if not (sources and "building" not in own_kinds(rules)):
        return canonical(rules)
    building = cast(BuildDown, building)
    if "row" not in sources:
        # A run lies in the row.
        building = replace(building, runs=False)
    if sources == ("stack",) or not (can.gaps or can.empty_stack):
        # No card may be built into a gap, or no gap lasts.
        building = replace(building, gaps="refill")
    return canonical(rules.replace(building=building))
