"""The page serves every registered game."""

import json
import re
from collections import Counter
from random import Random

import pytest

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.oracle import Oracle
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.spec.core.policy import keys_of, kind_of
from ligretto_spec.spec.core.rule_set import options_of

from .visitor import Visitor

GAMES = [registry.game_named(name) for name in registry.GAMES]
every_game = pytest.mark.parametrize("game", GAMES, ids=registry.GAMES)


def at_table(preset):
    visitor = Visitor()
    visitor.enter("pg-preset", preset)
    return visitor


def offered(visitor, *events):
    return {name: event for name, event in visitor.controls().items() if event["do"] in events}


def assert_every_attempt_has_a_control(visitor):
    state, wire = visitor.playground.state, visitor.playground.state.table.game.wire
    cards = {(event["pile"], event["index"]) for event in offered(visitor, "pick").values()}
    assert cards == {each.card for each in state.attempts if each.card}
    buttons = [wire.write_move(each.move) for each in state.attempts if not (each.card or each.target)]
    assert sorted(json.dumps(event["move"]) for event in offered(visitor, "move").values()) == sorted(
        map(json.dumps, buttons)
    )
    assert max(Counter(re.findall(r' id="([^"]*)"', visitor.html)).values()) == 1


def wander(preset, moves):
    """Press at random, and find the same table in the link and in the record."""
    visitor, chance = at_table(preset), Random(preset)
    visitor.enter("pg-other", preset)
    while len(visitor.moves()) < moves:
        visitor.press(chance.choice([*offered(visitor, "pick", "move")]))
        if targets := [*offered(visitor, "put")]:
            visitor.press(chance.choice(targets))
        assert "The two agree." in visitor.html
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
            keys = {event["key"] for event in offered(visitor, "setting").values() if event["option"] == option.name}
            assert keys - {"kind"} == {key.name for key in keys_of(policy)}


def assert_opens(game, example):
    visitor = Visitor(f"example={game.name}/{example.name}")
    assert "problem" not in visitor.reply, visitor.notice
    assert " ".join(example.why.split()) in visitor.panel("example")
    assert_every_attempt_has_a_control(visitor)
    answer = Oracle(registry.default_rules(game.name)).ask(with_nulls(game, example.request))
    table = visitor.playground.state.table
    if "position" in answer:
        assert game.wire.write_position(table.position) == answer["position"]
    elif "error" in answer:
        assert " ".join(answer["error"]["message"].split()) in visitor.panel("example")
    else:
        assert f"Under {table.house.title}:" in visitor.panel("example")
    visitor.enter("pg-other", game.preset)
    assert Visitor(visitor.link).html == visitor.html


def test_an_example_opens():
    assert_opens(GAMES[0], GAMES[0].book.examples[-1])


@pytest.mark.slow
@every_game
def test_every_example_opens(game):
    for example in game.book.examples:
        assert_opens(game, example)
