"""The parts of `sitegen` that need no browser and no MkDocs."""

import re

import pytest

from ligretto_spec import InvalidInput
from ligretto_spec.protocol import registry
from sitegen import embeds, figures, markup, nav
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
    assert markup.finished(Page(path=page, text=markup.link("x", target))) == f'<a href="{address}">x</a>'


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
    assert re.findall(r'<b class="(yes|no)">Seat (\d)', html) == [("yes", "1"), ("no", "0")]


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


def test_comments_become_drawings_except_in_code():
    shown = "```text\n<!-- deal: ligretto 3 -->\n```\n"
    assert embeds.drawn(shown) == shown
    assert embeds.drawn(f"{shown}<!-- deal: ligretto 3 -->\n{shown}").count("data-seat") == 3


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("example: ligretto/a-one-opens-a-pil", 'Did you mean "a-one-opens-a-pile"'),
        ("example: poker/flush", "is not a game"),
        ("deal: ligretto", "a number of players"),
        ("deal: ligretto 13", "12"),
        ("deal: ligreto 2", 'Did you mean "ligretto"'),
    ],
)
def test_a_comment_that_names_nothing_is_an_error(comment, message):
    with pytest.raises(InvalidInput, match=message):
        embeds.drawn(f"<!-- {comment} -->")


def test_a_new_page_gets_a_place_in_the_navigation():
    pages = [Page(path="new.md", text="# A `new` page\n"), Page(path="index.md", text="# Hello\n")]
    assert nav.navigation(pages) == [
        {"Home": "index.md"},
        {"For implementers": [{"Reference": [{"A new page": "new.md"}]}]},
    ]
