"""Tell a game that opens with swaps from one in which seat 0 starts. Without a `phase`, their deals look alike."""

from collections.abc import Sequence

from ligretto_spec.spec.idiot.deal import deal
from ligretto_spec.spec.idiot.moves import Swap
from ligretto_spec.spec.idiot.policies import NoSwap, SwapBeforePlay
from ligretto_spec.spec.idiot.rules import Rules, seats
from ligretto_spec.spec.idiot.starting import FirstSeat
from ligretto_spec.support.conformance import Ask, Limits
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import Question, playing

SWAP_KEY = "swap.kind"
_DEALS = 16
"""Enough that seat 0 is most unlikely to start them all by luck."""
_PHASE = Place("phase")


def read_opening(rules: Rules, limits: Limits, ask: Ask) -> tuple[Rules, Sequence[str]]:
    """The rules with the opening that a program shows, where its deals alone would not tell, and the keys not seen."""
    players = max((size for size in seats(rules) if limits.players is None or size in limits.players), default=2)
    deals = [got for seed in range(_DEALS) if (got := ask(Question("deal", players=players, seed=seed)))]
    if not deals:
        return rules, [SWAP_KEY]
    if any(_PHASE in got or got.get(Place("turn")) != 0 for got in deals):
        return rules, []
    if limits.has(Swap.do) and _swaps_without_a_phase(players, ask):
        return rules.replace(swap=SwapBeforePlay()), []
    return rules.replace(swap=NoSwap(), start=FirstSeat()), [] if "play" in limits.ops else [SWAP_KEY]


def _swaps_without_a_phase(players: int, ask: Ask) -> bool:
    """Whether the program carries out a swap, and does not say that the next seat is to swap too."""
    position = deal(Rules(swap=SwapBeforePlay()), players)
    hand = position.players[0].hand
    got = ask(playing(position, Swap(player=0, up=hand)))
    return got is not None and _PHASE not in got and set(got.get(Place("up", 0), ())) == set(hand)
