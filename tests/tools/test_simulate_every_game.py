"""`simulate` plays every preset of every game, and shows its bots no hidden card."""

import gc
import io
import json
from importlib import import_module
from types import ModuleType

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.simulation import simulator_of

GAMES = [registry.game_named(name) for name in registry.GAMES]
each_game = pytest.mark.parametrize("game", GAMES, ids=registry.GAMES)

# From each game's rules: the cards that the player at a seat cannot see.
HIDDEN = {
    "ligretto": lambda position, seat: [
        card for each in position.players for card in (*each.stack[:-1], *each.hand, *each.discard[:-1])
    ],
    "idiot": lambda position, seat: [
        *position.stock,
        *(card for each in position.players for card in each.down if card),
        *(card for other, each in enumerate(position.players) if other != seat for card in each.hand),
    ],
    "dice": lambda position, seat: [],
    "stress": lambda position, seat: [card for each in position.players for card in each.hand],
}


def played(rules, **arguments):
    file = io.StringIO()
    found = ls.simulate(rules, record=file, **arguments)
    return found, json.loads(file.getvalue())


@pytest.mark.parametrize("name", registry.preset_files())
def test_a_round_of_every_preset_ends_and_replay_accepts_it(name):
    found, record = played(name, players=2, rounds=1)
    replayed = ls.replay(record)
    assert (replayed.legal, replayed.unfinished, found.cut_off) == (True, (), 0)
    assert found.mean_moves == len(replayed.rulings[0]) > 0
    assert replayed.scores[0] in (found.mean_scores, ())
    assert not replayed.winners or found.round_wins[replayed.winners[0]] == 1


@each_game
def test_every_refusal_at_the_timed_table_is_a_late_move_or_a_misplay(game):
    found, record = played(game.preset, players=2, rounds=2, limit=150, reaction=[300, 400], errors=0.3)
    cards = [card for each in ls.replay(record).rulings for ruling in each for card in ruling.plays or [ruling]]
    assert found.mean_misplays > 0
    assert found.mean_late + found.mean_misplays == sum(not card.legal for card in cards) / 2


@each_game
def test_a_match_is_played_where_the_game_has_one(game):
    if not game.winners:
        with pytest.raises(ls.InvalidInput, match="is not played in matches"):
            ls.simulate(game.preset, matches=1)
        return
    found, record = played(game.preset, players=2, matches=1)
    assert [seat for seat in (0, 1) if found.match_wins[seat]] == list(ls.replay(record).winners) != []


@each_game
def test_a_record_of_many_rounds_has_none_after_a_win(game):
    _, record = played(game.preset, players=2, rounds=7, limit=100)
    assert len(record["rounds"]) == 7
    assert ls.replay(record).after_win == ()


@each_game
def test_another_games_rules_and_bots_are_refused(game):
    for other in (each for each in GAMES if each is not game):
        with pytest.raises(ls.InvalidInput, match="no deals in common"):
            ls.simulate(game.preset, against=other.preset)
        with pytest.raises(ls.InvalidInput, match=f"{game.module}.Bot"):
            ls.simulate(game.preset, bots=[simulator_of(other).bot()])


def reachable(*roots):
    """Every object that can be reached from these. Rules and classes are the same for all deals, so they are left."""
    found, waiting = {}, [*roots]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, type | ModuleType | RuleSet):
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return list(found.values())


@each_game
def test_no_hidden_card_can_be_reached_from_what_a_bot_is_given(game):
    module, given = import_module(game.module), []

    class Spy(module.Bot):
        def choose(self, sight, moves, chance):
            move = super().choose(sight, moves, chance)
            given.append((sight, moves, chance, move))
            return move

    _, record = played(game.preset, players=2, rounds=1, limit=60, bots=[Spy(), Spy()])
    rules, (only,) = registry.preset(game.preset), record["rounds"]
    position, asked = module.read_position(rules, only["position"]), iter(given)
    for data in only["moves"]:
        if "player" in data:
            sight, moves, chance, _ = next(each for each in asked if each[3])
            assert isinstance(sight, module.Sight)
            assert (sight.seat, sight.rules) == (data["player"], rules)
            hidden = HIDDEN[game.name](position, sight.seat)
            # Where each seat owns a whole deck, a name can be hidden at one seat and shown at another.
            secret = {card for card in hidden if hidden.count(card) == json.dumps(only["position"]).count(f'"{card}"')}
            assert secret or not hidden
            assert not secret & {each for each in reachable(sight, moves, chance) if isinstance(each, str)}
        position = module.apply(rules, position, module.read_move(rules, data))
