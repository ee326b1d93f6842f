"""`explore` as a user meets it."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import pytest

import ligretto_spec as ls

EXAMPLES = Path(__file__).parents[2] / "examples/explore"
TINY = ls.load_rules(EXAMPLES / "tiny.toml")
ONE_EACH = {"extends": "ligretto-mild", "deck": {"ranks": 2}, "layout": {"stack": 1, "row": [1]}}
FINISHED = [[f"{suit}1@{seat}", f"{suit}2@{seat}"] for suit in "RBY" for seat in (0, 1)]
LAST_CARDS = {
    "players": [{"stack": [], "row": [["G2"]], "hand": [], "discard": []}] * 2,
    "centre": [*FINISHED, ["G1@0"], ["G1@1"]],
    "over": False,
}
# Running: nobody has played; one of two seats has, on one of two piles; both have, either way round.
# Each of those seven can also be called by either seat.
FROM_LAST_CARDS = (1 + 4 + 2) * 3


@pytest.mark.parametrize("misplay", ["take-back", "fine"])
def test_callers_tell_positions_apart_and_fines_are_not_followed(misplay):
    result = ls.explore({**ONE_EACH, "misplay": misplay}, start=LAST_CARDS)
    assert (result.positions, result.complete, result.violations) == (FROM_LAST_CARDS, True, ())


def test_the_order_of_the_centre_does_not_tell_positions_apart():
    player = {"stack": ["G2"], "row": [["G1"]], "hand": [], "discard": []}
    rules = {**ONE_EACH, "refill": "by-move", "stack_play": "never", "ending": "on-empty"}
    # Who has opened a pile: nobody, either, or both in whichever order. A refill then ends the round.
    assert ls.explore(rules, start={"players": [player] * 2, "centre": FINISHED}).positions == 4 + 4


def test_a_limit_that_is_just_enough_is_complete():
    assert ls.explore(ONE_EACH, start=LAST_CARDS, max_positions=FROM_LAST_CARDS).complete
    assert not ls.explore(ONE_EACH, start=LAST_CARDS, max_positions=FROM_LAST_CARDS - 1).complete


def test_several_deals_are_searched_together():
    rules = {**ONE_EACH, "layout": {"stack": 7, "row": [1]}, "stack_play": "never"}
    alone = [ls.explore(rules, seed=seed).positions for seed in (5, 6)]
    assert ls.explore(rules, seed=5, deals=2).positions == sum(alone)
    assert ls.explore(rules, start=ls.deal(ls.load_rules(rules), 2, 6)).positions == alone[1]


@pytest.mark.parametrize(
    ("rules", "seat"),
    [
        ("ligretto-2017", {"hand": []}),
        ("ligretto-mild", {"stack": ["B1", "R1", "Y1", "R9"], "hand": ["...", "G1"], "discard": []}),
    ],
    ids=["recycle", "remedy"],
)
def test_the_limit_stops_a_shuffle_of_a_full_hand(rules, seat):
    assert ls.explore(rules, start={"players": [seat, seat]}, max_positions=150) == ls.Exploration(
        rules=ls.load_rules(rules), positions=150, complete=False, violations=()
    )


@dataclass(frozen=True, kw_only=True)
class Sorts(ls.Recycling):
    kind: str = "test.sorts"
    shuffles: ClassVar[bool] = True

    def new_hand(self, cards):
        return tuple(sorted(cards))


def test_the_limit_stops_shuffles_that_all_lead_to_one_position(monkeypatch):
    monkeypatch.setattr("ligretto_spec.tools.explore._LEAST_MOVE_LIMIT", 100)
    result = ls.explore(ls.Rules(recycle=Sorts()), start={"players": [{"hand": []}]}, max_positions=100)
    assert (result.complete, result.violations) == (False, ())


@dataclass(frozen=True, kw_only=True)
class Raises(ls.Misplay):
    kind: str = "test.raises"

    def penalise(self, position, seat, card):
        return position if card not in position.players[seat].discard else {}[card]


@dataclass(frozen=True, kw_only=True)
class Doubles(ls.Recycling):
    kind: str = "test.doubles"

    def new_hand(self, cards):
        return cards + cards[-1:]


@dataclass(frozen=True, kw_only=True)
class Forgets(ls.Stalemate):
    kind: str = "test.forgets"

    def remedy(self, position, hands):
        pass


@dataclass(frozen=True, kw_only=True)
class Rewards(ls.Misplay):
    kind: str = "test.rewards"

    def penalise(self, position, seat, card):
        return position.with_player(seat, replace(position.players[seat], fines=-1))


@dataclass(frozen=True, kw_only=True)
class Skips(ls.Collision):
    kind: str = "test.skips"

    def order(self, plays):
        return [0]


@dataclass(frozen=True, kw_only=True)
class CountsFromOne(ls.Win):
    kind: str = "test.counts-from-one"

    def winners(self, rounds):
        return tuple(seat + 1 for seat in self.leaders(rounds))


HIDDEN = {"stack": ["R1", "B1", "Y1", "G2"], "row": [["R2"]], "hand": ["B2", "G1", "Y2"]}


@pytest.mark.parametrize(
    ("policy", "seat", "name", "way"),
    [
        ({"misplay": Raises()}, HIDDEN, "no-exception", ["flip", "play"]),
        ({"recycle": Doubles()}, HIDDEN, "conservation", ["flip", "recycle"]),
        ({"stalemate": Forgets()}, HIDDEN, "no-exception", ["stalemate"]),
        ({"misplay": Rewards()}, HIDDEN, "preservation", ["play"]),
        ({"collision": Skips()}, {"row": [["G1"]]}, "no-exception", ["race"]),
        ({"win": CountsFromOne()}, HIDDEN, "winners-are-seats", []),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_policy_is_a_violation_with_a_shortest_way_to_it(policy, seat, name, way):
    result = ls.explore(ls.load_rules(ONE_EACH).replace(**policy), start={"players": [seat, seat]})
    (fault,) = result.violations
    assert (fault.name, [move["do"] for move in fault.moves], result.complete) == (name, way, False)


@dataclass(frozen=True, kw_only=True)
class GreensGoUnder(ls.Misplay):
    kind: str = "test.greens-go-under"

    def penalise(self, position, seat, card):
        return ls.UnderStack().penalise(position, seat, card) if card.suit == "G" else position


def test_a_sound_policy_that_tells_colours_apart_is_no_violation():
    own = ls.explore(ls.load_rules(ONE_EACH).replace(misplay=GreensGoUnder()), start=LAST_CARDS)
    assert own == ls.explore({**ONE_EACH, "misplay": "under-stack"}, start=LAST_CARDS)
    assert own.complete


def test_progress_is_reported():
    counts = []
    ls.explore(TINY, max_positions=1030, progress=counts.append)
    assert counts == [1, 1025]


def test_the_command_reads_a_request_with_its_rules(command, tmp_path):
    (path := tmp_path / "start.json").write_text(json.dumps({"rules": ONE_EACH, "position": LAST_CARDS}))
    assert command("explore", "--from", path) == (0, f"Complete: {FROM_LAST_CARDS} positions, no violation.\n", "")


def test_the_command_reads_an_inline_sketch(command):
    ran = command("explore", "--from", {"caller": 1}, "--players", 2, "--json")
    assert (ran.status, ran.json["positions"], ran.json["violations"], ran.json["complete"]) == (0, 1, [], True)


def test_the_command_says_that_it_is_incomplete(command):
    ran = command("explore", "--players", 3, "--max-positions", 20)
    assert (ran.status, ran.out.startswith("INCOMPLETE")) == (2, True)


def test_the_command_shows_a_lost_card_and_the_moves_replay(command):
    flags = ("--rules", EXAMPLES / "tiny.toml", "--plugin", EXAMPLES / "lossy.py", "--set", "misplay=acme.forfeit")
    assert "VIOLATION  conservation: seat" in command("explore", *flags).out
    ran = command("explore", *flags, "--json")
    (fault,) = ran.json["violations"]
    after = command("ask", {"op": "play", **fault}, *flags[:2], "--json").json
    assert (ran.status, [ruling["legal"] for ruling in after["rulings"]]) == (1, [True, False])


WHOLE = ls.to_json(ls.deal(ls.Rules(), 2))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--players", 13), "2 to 12 players"),
        (("--max-positions", 0), "from 1 to"),
        (("--deals", 10**9), "from 1 to 10,000"),
        (("--from", "{}", "--seed", 1), "one or the other"),
        (("--from", "{}", "--players", 3), "has 2 players"),
        (("--from", "nowhere.json"), "nowhere.json: cannot be read"),
        (("--from", "{"), "--from: not JSON"),
        (("--from", {"center": []}), "centre"),
        (("--from", {**WHOLE, "players": [{**each, "hand": []} for each in WHOLE["players"]]}), "is missing"),
    ],
)
def test_bad_input_is_explained(command, arguments, words):
    ran = command("explore", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err
