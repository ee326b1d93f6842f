"""Going through the hand."""

from collections.abc import Iterator

from ligretto_spec.spec.core.cards import Card, same_cards
from ligretto_spec.spec.core.rulings import Refusal, Steps

from . import refusals
from .moves import Flip, Recycle
from .play import legal_plays
from .position import Player, Position, with_hand
from .rules import Rules
from .rulings import Ruling, allowed, refused


def flip_refusal(rules: Rules, position: Position, seat: int) -> Refusal | None:
    """Say why a player may not flip. Rules: hand.flip."""
    if not position.players[seat].hand:
        return refusals.HAND_EMPTY
    return _must_play(rules, position, seat) if rules.flip.waits() else None


def recycle_refusal(rules: Rules, position: Position, seat: int) -> Refusal | None:
    """Say why a player may not recycle, whatever the shuffle. Rules: hand.recycle."""
    player = position.players[seat]
    if player.hand:
        return refusals.HAND_NOT_EMPTY
    if not player.discard:
        return refusals.DISCARD_EMPTY
    return _must_play(rules, position, seat) if rules.recycle.and_flip and rules.flip.waits() else None


def _must_play(rules: Rules, position: Position, seat: int) -> Refusal | None:
    """Only a house rule makes a card that fits stand in the way of a flip. Rules: play.optional."""
    return refusals.MUST_PLAY if legal_plays(rules, position, seat) else None


def judge_flip(rules: Rules, position: Position, flip: Flip) -> Ruling:
    """Turn cards from the hand onto the discard. Rules: hand.flip, hand.short."""
    if refusal := flip_refusal(rules, position, flip.player):
        return refused(position, refusal)
    return _flipped(rules, position, flip.player, position.players[flip.player], ("hand.flip",))


def judge_recycle(rules: Rules, position: Position, recycle: Recycle) -> Ruling:
    """Make the discard the new hand. Rules: hand.recycle."""
    if refusal := recycle_refusal(rules, position, recycle.player):
        return refused(position, refusal)
    player = position.players[recycle.player]
    cards = player.discard
    if rules.recycle.shuffles:
        if recycle.hand is None or not same_cards(recycle.hand, cards):
            return refused(position, refusals.BAD_RECYCLE)
        cards = recycle.hand
    player = with_hand(player, rules.recycle.new_hand(cards), ())
    if rules.recycle.and_flip:
        return _flipped(rules, position, recycle.player, player, ("hand.recycle", "hand.flip"))
    return allowed(position.with_player(recycle.player, player), ("hand.recycle",))


def _flipped(rules: Rules, position: Position, seat: int, player: Player, steps: Steps) -> Ruling:
    hand, discard = rules.flip.turn(player.hand, player.discard, position.singles)
    if position.singles:
        steps += ("stalemate.remedy",)
    elif len(player.hand) < rules.flip.count:
        steps += ("hand.short",)
    return allowed(position.with_player(seat, with_hand(player, hand, discard)), steps)


def showable(rules: Rules, player: Player, singles: bool) -> Iterator[Card]:
    """The cards that flipping and recycling alone can bring to the top of the discard. Rules: stalemate.when."""
    hand, discard = player.hand, player.discard
    seen = set()
    while (hand, discard) not in seen:
        seen.add((hand, discard))
        yield from discard[-1:]
        if hand:
            hand, discard = rules.flip.turn(hand, discard, singles)
        elif rules.recycle.shuffles:
            yield from discard
        else:
            hand, discard = rules.recycle.new_hand(discard), ()
