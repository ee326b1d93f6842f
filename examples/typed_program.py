"""The typed API from end to end, with kinds of its own. It passes `mypy --strict`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Literal, assert_type

import ligretto_spec as ls


@dataclass(frozen=True, kw_only=True)
class FineByRank(ls.Misplay):
    """A misplay costs as many points as the card shows."""

    kind: Literal["acme.fine-by-rank"] = "acme.fine-by-rank"

    def penalise(self, position: ls.Position, seat: int, card: ls.Card) -> ls.Position:
        player = position.players[seat]
        return position.with_player(seat, replace(player, fines=player.fines + card.rank))


@dataclass(frozen=True, kw_only=True)
class TopCard(ls.Collision):
    """Of cards that land together, the one on top stays."""

    kind: Literal["acme.top-card"] = "acme.top-card"

    def order(self, plays: Sequence[ls.Play]) -> Sequence[int]:
        return range(len(plays))[::-1]


def random_round(rules: ls.Rules, chance: Random) -> ls.Position:
    position = ls.deal(rules, players=3, seed=7)
    for _ in range(2000):
        if position.over:
            break
        moves = ls.legal_moves(rules, position, player=chance.randrange(3))
        if ls.is_stuck(rules, position):
            moves = [ls.Remedy()]
        if moves:
            position = ls.apply(rules, position, ls.shuffled(rules, position, chance.choice(moves), chance))
    return position


rules = ls.load_rules({"misplay": "acme.fine-by-rank"}, kinds=[FineByRank])
rules = assert_type(rules.replace(collision=TopCard(), win=ls.Rounds(rounds=1)), ls.Rules)

last = ls.read_position(rules, ls.to_json(random_round(rules, Random(1))))
scores = assert_type(ls.scores(rules, last), tuple[int, ...])
assert all(scores[seat] == max(scores) for seat in ls.winners(rules, [scores]))

position = ls.read_sketch(rules, {"centre": [["G1@0"]], "players": [{"row": ["G2", "B7"]}, {"row": ["G2"]}]})
plays = tuple(ls.Play(player=seat, card=ls.Card("G2"), onto=ls.Owned("G1@0")) for seat in (0, 1))
ruling = ls.judge(rules, position, ls.Race(plays=plays))
print("the card that stays:", assert_type(ruling.position.centre[0][-1], ls.Owned))

try:
    ls.apply(rules, position, ls.read_move(rules, {"do": "play", "player": 0, "card": "B7", "onto": None}))
except ls.IllegalMove as refusal:
    print(assert_type(refusal.ruling.code, str | None), "costs", refusal.ruling.position.players[0].fines)

answer = assert_type(ls.ask({"op": "fits", "card": "G5", "top": "G4"}, rules), dict[str, ls.Json])
replayed = assert_type(ls.replay(Path(__file__).parent / "records/small.toml"), ls.Replay)
print("fits:", answer["fits"], "winners:", replayed.winners, "first move:", replayed.rulings[0][0].legal)
