"""A user's policy that only delegates to a built-in one is checked exactly as that one is."""

from dataclasses import dataclass

import pytest

import ligretto_spec as ls
from tests.engines.ligretto.naive import Naive

from .sampling import QUICK, some


@dataclass(frozen=True, kw_only=True)
class OwnFine(ls.Misplay):
    kind: str = "own.fine"

    def penalise(self, position, seat, card):
        return ls.Fine().penalise(position, seat, card)


@dataclass(frozen=True, kw_only=True)
class OwnTakeBack(ls.Misplay):
    kind: str = "own.take-back"

    def penalise(self, position, seat, card):
        return ls.TakeBack().penalise(position, seat, card)


@dataclass(frozen=True, kw_only=True)
class OwnEnd(ls.Stalemate):
    kind: str = "own.end-round"

    def remedy(self, position, hands):
        return ls.EndRound().remedy(position, hands)


@dataclass(frozen=True, kw_only=True)
class OwnSingles(ls.Stalemate):
    kind: str = "own.flip-singles"

    def remedy(self, position, hands):
        return ls.FlipSingles().remedy(position, hands)


@dataclass(frozen=True, kw_only=True)
class OwnRefill(ls.Refilling):
    kind: str = "own.at-once"

    def after_move(self, player):
        return ls.AtOnce().after_move(player)


OPTIONS = {
    OwnFine: "misplay",
    OwnTakeBack: "misplay",
    OwnEnd: "stalemate",
    OwnSingles: "stalemate",
    OwnRefill: "refill",
}


@pytest.mark.parametrize("policy", some(OPTIONS, [OwnTakeBack], OPTIONS), ids=lambda policy: policy.kind)
def test_only_possible_positions_are_sent(policy):
    built_in = {OPTIONS[policy]: policy.kind.removeprefix("own.")}
    engine, sent = Naive(built_in), []

    def program(request):
        sent.extend([request["position"]] if "position" in request else [])
        return engine(request)

    ls.check(program, ls.Rules(**{OPTIONS[policy]: policy()}), effort=QUICK).assert_conforms()
    seats = [seat for position in sent for seat in position["players"]]
    assert any(seat.get("fines") for seat in seats) == (policy is OwnFine)
    assert any(position.get("singles") for position in sent) == (policy is OwnSingles)
    assert not any(seat["stack"] and [] in seat["row"] for seat in seats)
