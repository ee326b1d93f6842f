"""The shout of "Stress"."""

from ligretto_spec.spec.core.cards import Cards, replaced, same_cards
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .draw import restarted
from .moves import Call
from .position import Position
from .rules import Rules
from .rulings import Ruling, allowed, refused


def call_refusal(position: Position) -> Refusal | None:
    """Say why nobody may call. Only the present tops count. Rules: stress.call, stress.missed."""
    return None if position.centre[0][-1].rank == position.centre[1][-1].rank else refusals.TOPS_DIFFER


def picked_up(position: Position, caller: int) -> Cards:
    """The cards of the other player's new hand, in no order that matters."""
    return position.centre[0] + position.centre[1] + position.players[1 - caller].hand


def judge_call(rules: Rules, position: Position, move: Call) -> Ruling:
    """The other player takes both piles and refills, and then comes a turn-up. Rules: stress.call."""
    if refusal := call_refusal(position):
        return refused(position, refusal, ("stress.missed",))
    shuffle = move.hand or ()
    if rules.pickup.shuffles and not same_cards(shuffle, picked_up(position, move.player)):
        return refused(position, refusals.BAD_PICKUP)
    other, hands = 1 - move.player, tuple([player.hand for player in position.players])
    hands = replaced(hands, other, rules.pickup.new_hand(hands[other], position.centre, shuffle))
    after, steps = restarted(rules, hands, [player.row for player in position.players])
    return allowed(after, ("stress.call", *steps))
