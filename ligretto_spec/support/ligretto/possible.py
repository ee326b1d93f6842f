"""What a rule set can bring about. Each fact is found by trying its policies, so a user's own are not special."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise, product
from random import Random

from ligretto_spec.spec.core.cards import MOST_PLAYERS, Card
from ligretto_spec.spec.ligretto.build import build_misfit
from ligretto_spec.spec.ligretto.deal import stack_sizes
from ligretto_spec.spec.ligretto.policies.deck import Deck, Layout
from ligretto_spec.spec.ligretto.policies.scoring import Count
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.rules import Rules, seats

_TRIES = 6


@dataclass(frozen=True, kw_only=True)
class Possible:
    """What can occur under a rule set. Called with a position, it says whether a look at each seat allows it."""

    gaps: bool
    """Whether a gap can lie beside a stack."""
    empty_stack: bool
    """Whether a round can go on with an empty stack."""
    fines: int
    """What a misplay costs in points, or 0."""
    dealt: int
    largest_deal: tuple[int, ...]
    """For each seat: `dealt`, or the most stack cards that a handicap can give it."""
    grown_stack: bool
    """Whether a stack can have more cards than it was dealt."""
    singles: bool
    builds: frozenset[tuple[Card, Card]]
    """Each card with each top on which it may lie in the row."""

    @cached_property
    def sorted_builds(self) -> list[tuple[Card, Card]]:
        """`builds`, in an order that does not depend on hashing."""
        return sorted(self.builds)

    def __call__(self, position: Position) -> bool:
        if position.singles and not self.singles:
            return False
        return all(self._allows(seat, player, seat == position.caller) for seat, player in enumerate(position.players))

    def _allows(self, seat: int, player: Player, is_caller: bool) -> bool:
        if player.stack:
            if is_caller or (() in player.row and not self.gaps):
                return False
        elif not (is_caller or self.empty_stack):
            return False
        if (len(player.stack) > self.largest_deal[seat] and not self.grown_stack) or (player.fines and not self.fines):
            return False
        return all((card, top) in self.builds for pile in player.row if len(pile) > 1 for top, card in pairwise(pile))


@lru_cache(maxsize=512)
def possible(rules: Rules) -> Possible:
    """What can occur under these rules."""
    tables = _any_tables(rules.deck, rules.layout, seats(rules)[0])
    players = [table.players[0] for table in tables]
    with_gaps = (replace(player, row=((), *player.row[1:])) for player in players)
    penalised = [
        rules.misplay.penalise(table, 0, card).players
        for table, player in zip(tables, players, strict=True)
        for card in (player.stack[-1], player.row[0][-1], *player.discard[-1:])
    ]
    return Possible(
        gaps=any(after.stack and () in after.row for after in map(rules.refill.after_move, with_gaps)),
        empty_stack=not all(rules.ending.ends_round(replace(player, stack=())) for player in players),
        fines=max(player.fines for seats in penalised for player in seats),
        dealt=rules.layout.stack,
        largest_deal=_largest_deal(rules),
        grown_stack=any(len(player.stack) > rules.layout.stack for seats in penalised for player in seats),
        singles=any(_leads_to_singles(rules, table) for table in tables),
        builds=_builds(Rules(deck=rules.deck, layout=rules.layout, building=rules.building)),
    )


@lru_cache(maxsize=512)
def _builds(rules: Rules) -> frozenset[tuple[Card, Card]]:
    pairs = product(rules.deck.cards, repeat=2) if rules.building.draws_on() else ()
    return frozenset((card, top) for card, top in pairs if not build_misfit(rules, card, top))


def _largest_deal(rules: Rules) -> tuple[int, ...]:
    """Tried at the largest table: in a first round, and after long matches in which seats lead, trail or tie."""
    players, length = seats(rules)[-1], len(rules.deck.cards)
    results = ([0] * players, range(players), range(players, 0, -1))
    deals = (stack_sizes(rules, players, rounds) for rounds in [[], *([scores] * length for scores in results)])
    largest = [max(rules.layout.stack, *sizes) for sizes in zip(*deals, strict=True)]
    return (*largest, *[rules.layout.stack] * (MOST_PLAYERS - players))


@lru_cache(maxsize=16)
def _any_tables(deck: Deck, layout: Layout, size: int) -> tuple[Position, ...]:
    """Some deals, with part of each hand on the discard."""

    def player(rng: Random) -> Player:
        cards = rng.sample(deck.cards, len(deck.cards))
        stack = tuple(cards.pop() for _ in range(layout.stack))
        row = tuple((cards.pop(),) for _ in range(layout.slots(size)))
        return Player(stack=stack, row=row, hand=tuple(cards[3:]), discard=tuple(cards[:3]))

    sources = map(Random, range(_TRIES))
    return tuple(Position(players=tuple(player(rng) for _ in range(size)), centre=()) for rng in sources)


def _leads_to_singles(rules: Rules, table: Position) -> bool:
    # The table is not stuck, so a user's remedy may refuse to work on it.
    with suppress(Exception):
        return rules.stalemate.remedy(table, [player.hand + player.discard for player in table.players]).singles
    return False


def can_score(rules: Rules, scores: Sequence[int]) -> bool:
    """Whether a round with no misplay and no finished pile can have these scores, with one caller or none."""
    others, callers = _round_scores(rules, len(scores))
    unusual = [score for score in scores if score not in others]
    return len(unusual) <= 1 and callers.issuperset(unusual)


@lru_cache(maxsize=16)
def _round_scores(rules: Rules, players: int) -> tuple[frozenset[int], frozenset[int]]:
    """Those of a seat with cards in its stack, and those of the caller. Each card that leaves a stack costs a play."""
    deck, dealt = rules.deck, rules.layout.stack
    outside_the_row, below_the_last = len(deck.cards) - rules.layout.slots(players), len(deck.suits) * (deck.ranks - 1)

    def scores(stacks: range) -> frozenset[int]:
        return frozenset(
            rules.scoring.score(Count(centre=centre, stack=stack, out=not stack))
            for stack in stacks
            for centre in range(dealt - stack, min(outside_the_row - stack, below_the_last) + 1)
        )

    return scores(range(1, dealt + 1)), scores(range(1))


def absent_moves(rules: Rules) -> set[str]:
    """The kinds of move that are never legal under these rules."""
    can = possible(rules)
    present = {"build": bool(rules.building.draws_on()), "call": can.empty_stack, "refill": can.gaps}
    return {do for do, is_present in present.items() if not is_present}
