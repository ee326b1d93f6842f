"""When nobody can make progress, and what follows."""

from collections.abc import Callable, Collection

from ligretto_spec.spec.core.cards import Card, same_cards

from . import refusals
from .build import build_misfit
from .centre import openings
from .hand import showable
from .moves import Remedy
from .position import Player, Position, Source, ended
from .rows import reachable_tops
from .rules import Rules, check_table
from .rulings import Ruling, allowed, refused


def is_stuck(rules: Rules, position: Position) -> bool:
    """Whether the round is running, but no legal moves lead to a card in the centre, a refill or a call.

    Rules: stalemate.when, stalemate.building.
    """
    check_table(rules, position)
    wanted = openings(rules.deck, position.centre)
    return not position.over and not any(
        _can_progress(rules, wanted, each, position.singles) for each in position.players
    )


def _can_progress(rules: Rules, wanted: Collection[Card], player: Player, singles: bool) -> bool:
    tops = reachable_tops(rules, player.row)
    if not player.stack or tops is None or not tops.isdisjoint(wanted):
        return True
    has_a_place = _places(rules, wanted, tops)
    if has_a_place(player.stack[-1], "stack"):
        return True
    return any(has_a_place(card, "discard") for card in showable(rules, player, singles))


def _places(rules: Rules, wanted: Collection[Card], tops: set[Card]) -> Callable[[Card, Source], bool]:
    """The test whether a card on top of the stack or the discard could go to the centre, or onto one of these tops."""

    def has_a_place(card: Card, source: Source) -> bool:
        if card in wanted and (source != "stack" or rules.stack_play.allows(rules.deck.number[card])):
            return True
        return source in rules.building.draws_on() and not all(build_misfit(rules, card, top) for top in tops)

    return has_a_place


def is_dead(rules: Rules, position: Position) -> bool:
    """Whether it is a stalemate that repeating the remedy could never break. Rules: stalemate.dead."""
    if not is_stuck(rules, position):
        return False
    wanted = openings(rules.deck, position.centre)
    for player in position.players:
        has_a_place = _places(rules, wanted, reachable_tops(rules, player.row) or set())
        if any(has_a_place(card, source) for card, source in rules.stalemate.hopes(player)):
            return False
    return True


def judge_remedy(rules: Rules, position: Position, remedy: Remedy) -> Ruling:
    """Apply the remedy, or end a round that it cannot save. Rules: stalemate.when, stalemate.dead, stalemate.remedy."""
    if not (rules.stalemate.is_allowed_any_time() or is_stuck(rules, position)):
        return refused(position, refusals.NOT_STUCK)
    if is_dead(rules, position):
        return allowed(ended(position, None), ("stalemate.when", "stalemate.dead"))
    hands = remedy.hands or ()
    pools = [player.hand + player.discard for player in position.players]
    if rules.stalemate.shuffles and not (len(hands) == len(pools) and all(map(same_cards, hands, pools))):
        return refused(position, refusals.BAD_RESHUFFLE)
    return allowed(rules.stalemate.remedy(position, hands), ("stalemate.when", "stalemate.remedy"))
