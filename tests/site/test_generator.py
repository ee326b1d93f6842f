"""The parts of `sitegen` that need no browser and no MkDocs."""

import re

import pytest

from ligretto_spec import InvalidInput
from ligretto_spec.protocol import registry
from ligretto_spec.render.spoken import spoken
from sitegen import figures, markup, pictures, playground, site
from sitegen.contrast import contrast
from sitegen.markup import Page
from sitegen.questions import Question
from sitegen.witnesses import telling_apart

MISPLAY = {
    "op": "play",
    "sketch": {"centre": [["G3@1"]], "players": [{"stack": ["R7", "B2"], "discard": ["G5"]}]},
    "moves": [{"do": "play", "player": 0, "card": "G5", "onto": "G3@1"}],
}


def question(request, **options):
    rules = registry.any_rules(options)
    game, request = registry.game_of(rules), dict(request)
    sketch = request.pop("sketch", None)
    position = {"position": game.wire.complete(rules, sketch)} if sketch else {}
    return Question(rules=rules, request={**request, **position}, sketch=sketch)


def changing(option, *values):
    return [lambda rules, value=value: registry.reader().changed(rules, {option: value}) for value in values]


@pytest.mark.parametrize(
    ("page", "target", "address"),
    [
        ("index.md", "rules/idiot.md#a.b", "rules/idiot/#a.b"),
        ("rules/index.md", "rules/idiot.md", "idiot/"),
        ("rules/idiot/draw.md", "rules/index.md#key", "../../#key"),
        ("players/learn.md", "index.md", "../../"),
        ("downloads.md", "downloads/adapter.py", "adapter.py"),
    ],
)
def test_a_link_is_made_relative_to_the_page_that_it_lands_on(page, target, address):
    assert markup.with_relative_links(Page(path=page, text=markup.link("x", target))) == f'<a href="{address}">x</a>'


def test_words_stay_text():
    assert markup.words("<b> & `<i>`") == "&lt;b&gt; &amp; <code>&lt;i&gt;</code>"


def test_a_comparison_shows_each_outcome_under_its_heading():
    kinds = ("under-stack", "take-back", "fine")
    html = figures.comparison([(kind, question(MISPLAY, misplay=kind)) for kind in kinds])
    start, under, back, fined = html.split('<div class="side">')
    assert "discard: green 5 (marked)" in start
    assert "stack: blue 2 on 1 card on green 5 (marked)" in under
    assert "Nothing changes" in back
    assert "fined 1 point" in fined
    assert 'data-seat="1"' not in html


def test_only_piles_that_play_no_part_fade():
    html = figures.comparison([("", question(MISPLAY))])
    assert set(re.findall(r'ls-faded" data-key="([^"]+)', html)) == {f"0.row.{slot}" for slot in range(5)}


def test_each_play_of_a_race_has_its_own_verdict():
    plays = [{"player": seat, "card": "G4", "onto": "G3@0"} for seat in (1, 0)]
    sketch = {"centre": [["G3@0"]], "players": [{"discard": ["G4"]}] * 2}
    html = figures.comparison(
        [("", question({"op": "play", "sketch": sketch, "moves": [{"do": "race", "plays": plays}]}))]
    )
    assert re.findall(r'<b class="(yes|no)">Player (\d)', html) == [("yes", "2"), ("no", "1")]


def test_a_comparison_names_the_house_rules_that_all_its_columns_share():
    html = figures.comparison(
        [(kind, question(MISPLAY, misplay=kind, refill="by-move")) for kind in ("fine", "take-back")]
    )
    assert "refill=by-move" in html
    assert "misplay=" not in html


def test_one_request_is_enough_where_it_tells_all_kinds_apart():
    useless = question({"op": "fits", "card": "G5", "top": "G3"})
    changes = changing("misplay", "under-stack", "take-back", "fine")
    found = telling_apart(changes, [useless, question(MISPLAY)], [registry.default_rules()])
    assert [[each.request["op"] for each in questions] for questions in found] == [["play"] * 3]


def test_a_kind_that_shuffles_is_shown_with_a_shuffle():
    recycle = {"op": "play", "sketch": {"players": [{"hand": []}]}, "moves": [{"do": "recycle", "player": 0}]}
    [found] = telling_apart(
        changing("recycle", "turn-over", "shuffle"), [question(recycle)], [registry.default_rules()]
    )
    assert [each.answer["rulings"][0]["legal"] for each in found] == [True, True]


def test_pictures_become_figures_except_in_code():
    shown = "```text\n![A deal](pictures/deal/ligretto-3.svg)\n```\n"
    assert pictures.with_figures(shown) == shown
    assert pictures.with_figures(f"{shown}![A deal](../pictures/deal/ligretto-3.svg)\n{shown}").count("data-seat") == 3


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("example/ligretto/a-one-opens-a-pil.svg", 'Did you mean "a-one-opens-a-pile"'),
        ("example/poker/flush.svg", "is not a game"),
        ("deal/ligretto.svg", "deal/PRESET-PLAYERS.svg"),
        ("deal/ligretto-13.svg", "12"),
        ("deal/ligreto-2.svg", 'Did you mean "ligretto"'),
        ("cards/G1-X2.svg", "is not a card"),
        ("cards/G1.png", "does not say what to draw"),
    ],
)
def test_a_picture_that_names_nothing_is_an_error(path, message):
    with pytest.raises(InvalidInput, match=message):
        pictures.svg(f"pictures/{path}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Seat 0 plays an R2 onto R1@1.", "Player 1 plays a red 2 onto Player 2's red 1."),
        ("What does each seat keep in slots 0 to 4?", "What does each player keep in slots 1 to 5?"),
        ("seat 0 plays S7 H7", "Player 1 plays 7 of spades, 7 of hearts"),
        ("Seats 0 and 2 tie. A SA wins.", "Players 1 and 3 tie. An ace of spades wins."),
        ("G10 is written `G10@0`, and takes the G9@1.", "Green 10 is written `G10@0`, and takes Player 2's green 9."),
    ],
)
def test_figures_speak_as_players_do(text, said):
    assert spoken(text) == said


def sides_of(option):
    html = contrast(option, {name: registry.preset(name) for name in ("dutch-blitz", "nerts")})
    return html.split('<div class="side whole">')[1:]


@pytest.mark.parametrize("option", ["refill", "ending", "building"])
def test_two_presets_are_each_shown_in_their_own_cards(option):
    blitz, nerts = (set(re.findall(r'<g class="ls-([A-Z])"', side)) for side in sides_of(option))
    assert set() < blitz <= set("RGBY")
    assert set() < nerts <= set("SHDC")


def test_a_build_that_only_nerts_allows_shows_the_difference_from_dutch_blitz():
    assert [re.findall(r'<b class="(yes|no)">', side) for side in sides_of("building")] == [["no"], ["yes"]]


def test_the_round_ends_by_itself_in_dutch_blitz_and_not_in_nerts():
    assert ["called by" in side for side in sides_of("ending")] == [True, False]


def test_the_playground_says_when_it_was_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(playground, "_CACHE", tmp_path / "nothing-fetched")
    [page] = site.playground_or_notice(tmp_path)
    assert page.path == "playground.md"
    assert "python -m sitegen.playground" in page.text


def test_on_the_site_a_link_out_of_the_docs_leads_to_a_copy_of_the_file():
    text = "[a](../../Makefile#L3) [b](../../variants/) [c](../index.md) <!-- site: d -->"
    assert site.finished("formal/x.md", text) == "[a](../source/Makefile.md#line-0-3) b [c](../index.md) d"
    [copy] = site.linked_sources("formal/x.md", text)
    assert (copy.path, ".PHONY" in copy.text) == ("source/Makefile.md", True)


def test_a_picture_says_its_house_rules_in_words():
    page = site.finished("games/idiot.md", "![](../pictures/example/idiot/a-follow-up-in-time.svg)\n")
    assert "until the next player moves" in page
    assert "follow_up=race" not in page
