"""Changing and comparing rules loses no work, and every field shows what is in force."""

import re

import pytest

from ligretto_spec.protocol import registry

from .visitor import LEGAL, MISPLAY, RACE, Visitor, at_table, link_to

SETTING = r"[a-z][._=][a-z]"


@pytest.fixture
def visitor():
    return Visitor(link_to())


def stacks(visitor):
    return [len(player["stack"]) for player in visitor.start()["players"]]


def verdicts(visitor):
    return re.findall("Legal|Lands|Refused", visitor.panel("comparison"))


def test_new_rules_judge_the_same_moves_again(visitor):
    visitor.press(*MISPLAY)
    visitor.enter("pg-rules-misplay", "fine")
    visitor.enter("pg-rules-misplay-points", "4")
    assert "House rules : A misplayed card is taken back, and a fine of 4 is" in visitor.panel("head")
    assert visitor.scores()[0] == 1 - 2 * 2 - 4


def test_a_change_of_rules_keeps_a_staged_race_and_the_players():
    visitor = Visitor()
    visitor.enter("pg-players", "4")
    visitor.press("pg-race", "pg-pile-3.row.0", "pg-pile-centre.new")
    visitor.enter("pg-time-0", "70")
    before = visitor.parts["pg-task"], visitor.start()
    visitor.enter("pg-rules-collision", "first-to-reach")
    assert (visitor.parts["pg-task"], visitor.start()) == before
    assert (visitor.shown("pg-players"), visitor.shown("pg-time-0")) == ("4", "70")


def test_a_preset_keeps_the_house_rules(visitor):
    visitor.enter("pg-rules-misplay", "fine")
    visitor.enter("pg-preset", "dutch-blitz")
    assert "The rules are now Dutch Blitz with 1 house rule." in visitor.notice
    assert visitor.shown("pg-rules-misplay") == "fine"
    visitor.press("pg-rules-clear")
    assert visitor.shown("pg-rules-misplay") == "take-back"


EXAMPLE = f"ligretto/{registry.game_named('ligretto').book.examples[0].name}"


@pytest.mark.parametrize(("name", "value"), [("pg-preset", "stress"), ("pg-examples", EXAMPLE)])
def test_house_rules_that_cannot_stay_are_named_and_back_restores_them(visitor, name, value):
    visitor.press(*MISPLAY)
    visitor.enter("pg-rules-misplay", "fine")
    before = visitor.html
    visitor.enter(name, value)
    assert re.search("a fine of 1 .*Back", visitor.notice)
    visitor.back()
    assert visitor.html == before


def test_back_takes_back_a_change_of_rules_alone(visitor):
    visitor.press(*RACE)
    before = visitor.html
    visitor.enter("pg-rules-misplay", "fine")
    visitor.back()
    assert visitor.html == before


def test_another_deck_and_row_get_the_same_situation(visitor):
    visitor.press(*LEGAL)
    assert "fitted" in visitor.enter("pg-preset", "nerts")["notice"]
    assert visitor.panel("ruling").startswith("Move 1. Player 1 plays 3 of spades onto 2 of spades. Legal")
    assert [len(player["row"]) for player in visitor.start()["players"]] == [4, 4]


BUILT = {"players": [{"row": [["R5", "G4"]]}]}


def test_rules_that_cannot_have_the_cards_deal_again_and_leave_a_way_back():
    visitor = Visitor(link_to(BUILT, "dutch-blitz"))
    visitor.enter("pg-preset", "ligretto")
    assert "Player 1, row slot 1: green 4 cannot lie on red 5" in visitor.notice
    visitor.back()
    assert visitor.start()["players"][0]["row"][0] == ["R5", "G4"]


@pytest.mark.parametrize(
    ("preset", "name", "value", "why"),
    [
        ("ligretto", "layout-stack", "40", "A stack of 40 and a row of 5 need more than the deck's 40 cards."),
        ("ligretto", "deck-ranks", "20", "Give a whole number from 2 to 13, not 20."),
        ("ligretto", "layout-row", "x", 'Give a whole number from 1 to 51, not "x".'),
        ("nerts", "building-step", "any", "Cards that may be lower by any amount cannot also be built from the row."),
        ("nerts", "layout-row", "20", "If cards may be built from the row, a row has at most"),
        ("idiot", "effects-burn-2", True, 'The rank "2" has an effect already, so take that away first.'),
    ],
)
def test_a_bad_value_gets_a_message_in_players_words_and_changes_nothing(preset, name, value, why):
    visitor = at_table(preset)
    before = visitor.html
    reply = visitor.enter(f"pg-rules-{name}", value)
    assert reply["problem"]
    assert reply["notice"].startswith(f"The rule was not changed. {why}")
    assert not re.search(SETTING, reply["notice"])
    assert visitor.html == before


@pytest.mark.parametrize("preset", ["nerts", "idiot", "ligretto-dice", "stress"])
def test_the_page_speaks_of_house_rules_in_sentences(preset):
    visitor = at_table(preset)
    choices = [name for name in visitor.controls() if re.fullmatch("pg-rules-[a-z_]+=.*", name)]
    for name, value in dict(choice.split("=") for choice in choices).items():
        visitor.enter(name, value)
    shown = " ".join([visitor.notice, visitor.panel("head"), visitor.panel("tail")])
    assert "House rules :" in shown
    assert re.findall(rf"{SETTING}|[{{}}]|any-time|play-on|when-stuck|SHDC", shown) == []


def test_lists_are_typed_or_ticked(visitor):
    visitor.enter("pg-rules-layout-row", "5, 2")
    visitor.enter("pg-rules-building", "down")
    visitor.enter("pg-rules-building-sources-stack", False)
    rules = visitor.record()["rules"]
    assert rules["layout"]["row"] == [5, 2]
    assert "stack" not in rules["building"]["sources"]
    visitor.enter("pg-rules-building-sources-stack", True)
    assert "stack" in visitor.record()["rules"]["building"]["sources"]


def test_a_recycle_gets_the_shuffle_that_new_rules_ask_for():
    flips = [{"do": "flip", "player": 0}] * 11  # the hand has 40 - 2 - 5 - 1 = 32 cards
    visitor = Visitor(link_to(moves=[*flips, {"do": "recycle", "player": 0}]))
    visitor.enter("pg-rules-recycle", "shuffle")
    assert "Player 1 recycles. Legal" in visitor.panel("ruling")
    assert len(visitor.moves()[-1]["hand"]) == 32


def test_a_seed_repeats_its_deal(visitor):
    def deal(seed):
        visitor.enter("pg-seed", seed)
        return visitor.start()

    assert deal("5") == deal(" 5") != deal("6")
    assert visitor.enter("pg-seed", "five")["problem"]
    assert visitor.shown("pg-seed") == "6"


def test_one_house_rule_is_compared_in_one_step(visitor):
    visitor.press(*MISPLAY)
    visitor.enter("pg-other", "misplay=fine")
    assert visitor.scores("comparison") == [1 - 2 * 2, -5, 1 - 2 * 2 - 1, -5]
    assert "what follows differs" in visitor.panel("ruling")
    assert visitor.shown("pg-other") == "misplay=fine"
    visitor.enter("pg-other-misplay-points", "3")
    assert visitor.shown("pg-other") == "Ligretto with 1 house rule"
    assert "Under Ligretto with “A misplayed card is taken back, and a fine of 3 is" in visitor.panel("ruling")
    visitor.enter("pg-other", "flip.count=1")
    assert "The two agree." in visitor.panel("ruling")


def test_the_house_rules_that_would_change_a_move_are_offered(visitor):
    visitor.press(*RACE)
    visitor.enter("pg-time-1", "40")
    visitor.press("pg-race")
    offered = [name.removeprefix("pg-if-") for name in visitor.controls() if name.startswith("pg-if-")]
    assert offered == ["collision=first-to-reach", "collision=both-back", "refill=by-move"]
    visitor.press("pg-if-collision=first-to-reach")
    assert verdicts(visitor) == ["Lands", "Refused", "Refused", "Lands"]
    assert "The rulings differ." in visitor.panel("ruling")


def test_presets_with_other_layouts_judge_the_same_move():
    visitor = Visitor(link_to({"players": [{"row": [["G7"], ["Y9"], ["Y8"], ["B2"], ["R6"]]}]}, "dutch-blitz"))
    visitor.press("pg-pile-0.row.4", "pg-pile-0.row.0")
    visitor.enter("pg-other", "nerts")
    assert verdicts(visitor) == ["Legal", "Legal"]
    assert "Player 1 builds 6 of hearts on slot 1." in visitor.panel("comparison")


def test_a_comparison_that_cannot_be_made_says_why_in_players_words():
    visitor = Visitor(link_to(BUILT, "dutch-blitz"))
    visitor.press("pg-1-flip")
    visitor.enter("pg-other", "ligretto")
    assert "Player 1, row slot 1: green 4 cannot lie on red 5" in visitor.panel("comparison")


def test_a_move_with_a_card_that_the_other_deck_lacks_is_not_compared():
    visitor = Visitor(link_to({"players": [{"row": [["SK"]]}]}, "nerts"))
    visitor.press("pg-pile-0.row.0", "pg-pile-centre.new")
    visitor.enter("pg-other", "ligretto")
    assert "under these rules. The deck has no green 13." in visitor.panel("comparison")


def test_a_fixed_handicap_changes_a_fresh_deal():
    visitor = Visitor()
    visitor.enter("pg-rules-handicap", "fixed")
    for typed, sizes in (("3", [13, 10]), ("2, -4", [12, 6]), ("", [10, 10])):
        visitor.enter("pg-rules-handicap-extra", typed)
        assert stacks(visitor) == sizes, visitor.notice


def test_a_rule_of_the_deal_says_that_it_waits_for_the_next_one(visitor):
    visitor.enter("pg-rules-layout-stack", "12")
    assert "press Deal" in visitor.notice
    visitor.press("pg-deal")
    assert stacks(visitor) == [12, 12]


def test_a_match_goes_on_under_its_rules_for_winning_and_handicaps():
    visitor = Visitor(link_to({"players": [{"stack": []}]}, rounds=[[99, 0]]))
    visitor.press("pg-1-call")
    assert "Totals after 2 rounds: 99, -20. Player 1 wins." in visitor.panel("board")
    assert "pg-next-round" not in visitor.controls()
    visitor.enter("pg-rules-win", "open")
    visitor.enter("pg-rules-handicap", "progressive")
    visitor.press("pg-next-round")
    assert stacks(visitor) == [10 + 2, 10]
    assert Visitor(visitor.link).html == visitor.html


def test_an_agreed_stalemate_gets_its_shuffle(visitor):
    visitor.press("pg-0-stalemate")
    assert "Refused" in visitor.panel("ruling")
    visitor.press("pg-if-stalemate.trigger=agreement")
    assert verdicts(visitor) == ["Refused", "Legal"]


def test_idiots_starter_follows_its_option():
    visitor = at_table("idiot")
    visitor.enter("pg-players", "5")
    starters = {visitor.enter("pg-seed", str(seed)) and visitor.start()["turn"] for seed in range(3)}
    assert starters != {0}
    visitor.enter("pg-rules-start", "first-seat")
    assert {visitor.enter("pg-seed", str(seed)) and visitor.start()["turn"] for seed in range(3)} == {0}
