"""What the typed functions of Ligretto Dice and Stress raise."""

import random

import pytest

import ligretto_spec as ls
from ligretto_spec import dice, stress

GAMES = {"dice": dice, "stress": stress}
each_game = pytest.mark.parametrize("game", GAMES)


@each_game
def test_another_games_values_are_refused_by_name(game):
    own = GAMES[game]
    rules, theirs = own.load_rules(), ls.load_rules()
    position, move = own.deal(rules, 2), own.Call(player=0)
    for call in (
        lambda: own.deal(theirs, 2),
        lambda: own.judge(theirs, position, move),
        lambda: own.judge(rules, ls.deal(theirs, 2), move),
        lambda: own.apply(rules, position, ls.Call(player=0)),
        lambda: own.shuffled(rules, position, ls.Call(player=0), random.Random(0)),
        lambda: own.legal_moves(theirs, position, 0),
        lambda: own.is_stuck(theirs, position),
        lambda: own.scores(theirs, position),
        lambda: own.winners(theirs, [[0, 1]]),
        lambda: own.read_position(theirs, own.to_json(position)),
        lambda: own.read_sketch(theirs, {}),
        lambda: own.read_move(theirs, own.to_json(move)),
    ):
        with pytest.raises(own.InvalidInput, match=rf'of the game "ligretto"\. Get one from ligretto_spec\.{game}\.'):
            call()
    with pytest.raises(own.InvalidInput, match="these are rules of Ligretto, not of"):
        own.load_rules("ligretto")
    with pytest.raises(own.InvalidInput, match=r'not \{"do": "call"\}\. Get one from .*read_move'):
        own.judge(rules, position, {"do": "call"})


@each_game
def test_apply_raises_with_the_ruling(game):
    own = GAMES[game]
    position = own.read_sketch(own.Rules(), {})
    with pytest.raises(own.IllegalMove) as raised:
        own.apply(own.Rules(), position, own.Call(player=0))
    assert (raised.value.ruling.code, raised.value.ruling.position) == (
        {"dice": "dice-left", "stress": "tops-differ"}[game],
        position,
    )
