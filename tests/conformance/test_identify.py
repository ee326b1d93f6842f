"""`identify` against the naive engine under rule sets that it is not told."""

from dataclasses import replace
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.support.ligretto.game import GAME
from tests.engines.ligretto.bugs import BUGS
from tests.engines.ligretto.generate import any_rules
from tests.engines.ligretto.naive import PRESETS, Naive, full_rules
from tests.engines.ligretto.partial import PARTIAL

from .test_check import PLAIN, some

pytestmark = pytest.mark.slow

# Bugs that show under any options.
ANYWHERE = [
    "play-removes-everyones-copy",
    "hand-top-in-play",
    "discard-keeps-played-card",
    "one-pile-of-each-colour",
    "card-takes-the-piles-owner",
    "plays-count-after-the-end",
    "two-ones-collide",
    "stuck-skips-the-last-seat",
    "any-higher-card-fits",
    "refill-from-stack-bottom",
    "call-with-one-card-left",
    "single-card-cannot-recycle",
]


def house_rules(seed):
    """Any value of every option, on a deck of a real size."""
    chance = Random(seed)
    drawn = any_rules(chance)
    deck = {**drawn["deck"], "ranks": chance.choice([10, 10, 13]), "max_players": 12}
    layout = {"stack": chance.randint(5, 14), "row": chance.choice([[5, 4, 3], [3], [4], [5, 3], [6, 5, 4, 3]])}
    numbers = {"points": chance.choice([50, 99, 100, 137, 500]), "rounds": chance.randint(1, 20)}
    win = {key: numbers.get(key, value) for key, value in drawn["win"].items()}
    return {**drawn, "deck": deck, "layout": layout, "win": win}


def masked(truth):
    """`stalemate`, where every stalemate is dead under two of its kinds: then nothing tells them apart."""
    flip, kind = truth["flip"], truth["stalemate"]["kind"]
    if truth["stalemate"].get("trigger") == "agreement":
        return ()  # The remedy shows at a table that is not stuck.
    shuffles = truth["recycle"]["kind"] == "shuffle"
    goes_round = flip["short"] == "turn-rest" or (flip["shows"] == "third" and flip["count"] in (2, 3, 5, 7))
    every_card_shows = flip["count"] == 1 or (shuffles and goes_round)
    every_card_shows |= (flip["count"], flip["short"], flip["shows"]) == (2, "turn-rest", "first")
    stack_is_shut = truth["stack_play"]["kind"] == "never" and "stack" not in truth["building"].get("sources", ())
    ending_the_round = {"end-round"} | ({"rotate-stack"} if stack_is_shut else set())
    ending_the_round |= {"reshuffle", "rotate-hand", "flip-singles"} if every_card_shows else set()
    return ("stalemate",) if kind in ending_the_round and len(ending_the_round) > 1 else ()


def assert_same_game(result, truth):
    """Equal, but for what can never show in play, and for a limit of players that the engine does not enforce."""
    found = result.rules.replace(deck=replace(result.rules.deck, max_players=truth["deck"]["max_players"]))
    building = dict(truth["building"])
    if building["kind"] == "down":
        # Without row-to-row builds, runs change only a refusal's code. And these options leave no gap to build in.
        no_gaps = (truth["refill"]["kind"], truth["ending"]["kind"]) == ("at-once", "on-empty")
        building |= {"runs": found.building.runs} if "row" not in building["sources"] else {}
        building |= {"gaps": found.building.gaps} if no_gaps or building["sources"] == ["stack"] else {}
    truth = {**truth, "building": building}
    truth |= {option: ls.to_json(found)[option] for option in result.undetermined}
    assert [each.option for each in ls.diff(found, truth).differences] == []


@pytest.mark.parametrize("preset", some(PRESETS, ["ligretto-2017"], ["dutch-blitz", "nerts"]))
def test_a_preset_is_named(preset):
    identity = ls.identify(Naive(PRESETS[preset], **PLAIN))
    assert (identity.closest, identity.undetermined, identity.unexplained) == (preset, masked(PRESETS[preset]), ())
    assert identity.rules == ls.load_rules(preset)


@pytest.mark.parametrize("seed", some(range(40), slow=range(4)))
def test_any_rule_set_is_identified_exactly_and_then_conforms(seed, tmp_path):
    truth = house_rules(seed)
    identity = ls.identify(Naive(truth, **PLAIN))
    assert (identity.unexplained, identity.undetermined) == ((), masked(truth)), str(identity)
    assert_same_game(identity, truth)
    (tmp_path / "house.toml").write_text(identity.to_toml())
    assert ls.load_rules(tmp_path / "house.toml") == identity.rules


@pytest.mark.parametrize("seed", some(range(24), slow=range(4)))
def test_a_bug_is_found_alone_and_derails_nothing(seed):
    name, truth = ANYWHERE[seed % len(ANYWHERE)], house_rules(100 + seed)
    if name == "single-card-cannot-recycle":
        truth["recycle"]["and_flip"] = False  # Recycling and flipping one card leaves the position as it was.
    report = ls.check(BUGS[name].engine(truth, **PLAIN))
    assert report.rules_from == "identified"
    assert len(report.failures) == 1, str(report)
    assert report.failures[0].rule in BUGS[name].rules
    # A bug can hide the option that it spoils. And on some tables a stalemate is too rare to find, bug or no bug.
    hidden = set(report.undetermined) - {*masked(truth), *GAME.book.rules[report.failures[0].rule].options}
    if name == "any-higher-card-fits" and truth["recycle"]["kind"] == "shuffle":
        hidden -= {"stalemate"}  # every card can show, and nearly every card fits
    assert not hidden or hidden <= set(ls.identify(Naive(truth, **PLAIN)).undetermined)
    assert_same_game(report, truth)


@pytest.mark.parametrize(
    "name", some(["card-takes-the-piles-owner", "any-higher-card-fits"], slow=["any-higher-card-fits"])
)
def test_a_bug_in_the_centre_hides_neither_the_remedy_nor_the_collision(name):
    truth = full_rules(collision={"kind": "both-back", "reroute": True}, stalemate={"kind": "rotate-hand"})
    identity = ls.identify(BUGS[name].engine(truth, **PLAIN))
    assert (identity.rules, identity.undetermined) == (ls.load_rules(truth), ())


def test_a_program_that_ignores_the_remedy_is_not_taken_for_one_that_flips_singles():
    class Idle(Naive):
        def __call__(self, request):
            moves = [move for move in request.get("moves", ()) if move["do"] != "stalemate"]
            return super().__call__({**request, "moves": moves})

    # Only a program that lists the move is held to it.
    moves = list(GAME.wire.move_shapes)
    identity = ls.identify(Idle(PRESETS["ligretto"], rulings=False, hello={**PLAIN["hello"], "moves": moves}))
    assert (identity.rules.stalemate, identity.undetermined) == (ls.Reshuffle(), ("stalemate",))
    assert [failure.rule.partition(".")[0] for failure in identity.unexplained] == ["stalemate"]


def test_what_a_score_keeper_cannot_show_is_undetermined():
    truth = full_rules(scoring={"centre": 2, "stack": -3, "ten": 5, "out": 7}, win={"kind": "points", "points": 137})
    identity = ls.identify(PARTIAL["score-keeper"](truth))
    assert (identity.rules.scoring, identity.rules.win) == (ls.load_rules(truth).scoring, ls.Points(points=137))
    assert set(identity.undetermined) == set(truth) - {"game", "scoring", "win"}
    assert identity.unexplained == ()


@pytest.mark.verify
@pytest.mark.parametrize(
    ("hello", "hidden"),
    [
        ({"moves": ["play", "flip", "recycle", "refill", "call", "build"]}, {"collision", "stalemate"}),
        ({"lacks": ["needs-one", "pile-complete", "wrong-colour", "wrong-number"]}, {"misplay", "stalemate"}),
        ({"lacks": ["ties"]}, set()),
    ],
)
def test_what_hello_hides_is_undetermined(hello, hidden):
    identity = ls.identify(Naive(PRESETS["ligretto-fr"], hello=hello))
    assert set(identity.undetermined) - {"win"} == hidden
    assert identity.unexplained == ()


def test_a_number_that_is_one_off_gets_a_caution():
    identity = ls.identify(PARTIAL["score-keeper"](full_rules(win={"kind": "points", "points": 101})))
    assert "No preset has points = 101: did you mean 100?" in " ".join(str(identity).split())


def test_a_program_that_cannot_be_asked_is_an_error():
    with pytest.raises(ls.InvalidInput, match="did not answer hello"):
        ls.identify(lambda request: 1 / 0)


def test_answers_that_are_split_between_two_kinds_go_to_the_preset():
    identity = ls.identify(BUGS["refill-never-ends-the-round"].build(**PLAIN))
    assert identity.rules == ls.load_rules("ligretto-online")
    assert [failure.request["moves"][-1]["do"] for failure in identity.unexplained] == ["refill"]


@pytest.mark.parametrize("preset", ["nerts", "rasender-teufel"])
def test_a_deck_is_found_without_a_deal(preset):
    """The naive engine reads any card, so a Ligretto deck suits it at first sight."""
    report = ls.check(Naive(PRESETS[preset], hello={"ops": ["play", "fits"]}), effort=0.2)
    deck, truth = report.rules.deck, ls.load_rules(preset).deck
    assert (report.verdict, deck.suits, deck.ranks, deck.order) == ("conforms", "SHDC", 13, truth.order)


@pytest.mark.parametrize(("sources", "op"), [(["discard"], "play"), (["stack"], "play"), (["row"], "legal")])
def test_building_from_one_place_is_told_from_none(sources, op):
    truth = ls.load_rules({"building": {"kind": "down", "sources": sources}})
    report = ls.check(Naive(ls.to_json(truth), hello={"ops": ["deal", op]}), effort=0.2)
    assert (report.verdict, report.rules.building) == ("conforms", truth.building)


def test_given_rules_fill_in_what_the_answers_leave_open():
    identity = ls.identify(PARTIAL["score-keeper"](PRESETS["ligretto"]), {"misplay": "take-back"})
    assert (identity.rules.misplay, "misplay" in identity.undetermined) == (ls.TakeBack(), True)
