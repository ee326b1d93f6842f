"""The page serves every registered game."""

import json
import re
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.oracle import Oracle
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.spec.core.policy import keys_of, kind_of
from ligretto_spec.spec.core.rule_set import options_of

from .visitor import Visitor, at_table

GAMES = [registry.game_named(name) for name in registry.GAMES]
every_game = pytest.mark.parametrize("game", GAMES, ids=registry.GAMES)


def offered(visitor, *events):
    return {name: event for name, event in visitor.controls().items() if event["do"] in events}


def assert_every_attempt_has_a_control(visitor):
    state, wire = visitor.playground.state, visitor.playground.state.table.game.wire
    cards = {(event["pile"], event["index"]) for event in offered(visitor, "pick").values()}
    assert cards == {card for each in state.attempts for card in each.cards}
    buttons = [wire.write_move(each.move) for each in state.attempts if not (each.cards or each.target)]
    assert sorted(json.dumps(event["move"]) for event in offered(visitor, "move").values()) == sorted(
        map(json.dumps, buttons)
    )
    assert max(Counter(re.findall(r' id="([^"]*)"', visitor.html)).values()) == 1


def wander(preset, moves):
    """Press at random, and find the same table in the link and in the record."""
    visitor, chance = at_table(preset), Random(preset)
    visitor.enter("pg-other", preset)
    while len(visitor.moves()) < moves:
        visitor.press(chance.choice([*offered(visitor, "put")] or [*offered(visitor, "pick", "move")]))
        if visitor.playground.state.picked:
            continue
        assert "The two agree." in visitor.html
        assert not re.search(r"seat \d|@\d|\b[RGBYSHDC]\d", visitor.panel("ruling") + visitor.panel("board"))
        assert_every_attempt_has_a_control(visitor)
    assert Visitor(visitor.link).html == visitor.html
    record = visitor.record()
    answer = Oracle(registry.default_rules()).ask({"op": "play", "rules": record["rules"], **record["rounds"][0]})
    table = visitor.playground.state.table
    assert answer["position"] == table.game.wire.write_position(table.position)


@every_game
def test_a_few_moves(game):
    wander(game.preset, 2)


@pytest.mark.slow
@pytest.mark.parametrize("preset", registry.preset_files())
def test_many_moves(preset):
    wander(preset, 40)


@pytest.mark.slow
@every_game
def test_the_form_sets_every_kind_and_has_every_key(game):
    visitor = at_table(game.preset)
    for option in options_of(game.rule_set):
        name = f"pg-rules-{option.name}"
        for policy in reversed(option.kinds):
            if kind := kind_of(policy):
                visitor.enter(name, kind)
                assert getattr(visitor.playground.state.table.rules, option.name).kind == kind, visitor.notice
            keys = {
                event["key"] for event in offered(visitor, "setting").values() if event.get("option") == option.name
            }
            assert keys - {"kind"} == {key.name for key in keys_of(policy)}


def assert_opens(game, example):
    visitor = Visitor(f"example={game.name}/{example.name}")
    assert "problem" not in visitor.reply, visitor.notice
    assert game.book.rules[example.rule].title in visitor.panel("example")
    answer = Oracle(registry.default_rules(game.name)).ask(with_nulls(game, example.request))
    if "position" in answer or ("error" not in answer and {"sketch", "position"} & {*example.request}):
        assert_every_attempt_has_a_control(visitor)
    else:
        assert "pg-board" not in visitor.html
    table = visitor.playground.state.table
    if "position" in answer:
        assert game.wire.write_position(table.position) == answer["position"]
    elif "error" in answer:
        assert " ".join(answer["error"]["message"].split()) in visitor.panel("example")
    else:
        assert f"Under {table.house.title}:" in visitor.panel("example")
    visitor.enter("pg-other", game.preset)
    assert Visitor(visitor.link).html == visitor.html


@pytest.mark.parametrize("op", ["play", "fits", "winners", "score"])
def test_an_example_opens_with_its_own_table_or_with_none(op):
    examples = [each for each in GAMES[0].book.examples if each.request["op"] == op]
    assert_opens(GAMES[0], min(examples, key=lambda each: "sketch" in each.request))


def test_an_example_of_a_handicap_is_dealt_after_its_rounds():
    example = next(each for each in GAMES[0].book.examples if each.request["op"] == "deal" and "rounds" in each.request)
    assert_opens(GAMES[0], example)


@pytest.mark.slow
@every_game
def test_any_two_presets_judge_a_move_on_a_fresh_deal(game):
    for ours, theirs in permutations(registry.presets(game), 2):
        visitor = at_table(ours.name)
        visitor.press(next(iter(offered(visitor, "move"))))
        visitor.enter("pg-other", theirs.name)
        assert not re.search(r"players\[|\[\]|sketch|seat \d", visitor.panel("comparison")), visitor.panel("comparison")


@pytest.mark.slow
@every_game
def test_every_example_opens(game):
    for example in game.book.examples:
        assert_opens(game, example)
