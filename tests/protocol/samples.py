"""Valid rule sets, requests and records of any game, made by playing it."""

from functools import cache
from random import Random

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.records import write_record
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.protocol.writing import write_rules


def rule_sets(name):
    return [write_rules(rules) for rules in registry.presets(registry.game_named(name))]


@cache
def played(name, length=12):
    """A deal under the default rules, some random legal moves, and the position after them."""
    game, rules, chance = registry.game_named(name), registry.default_rules(name), Random(1)
    first = position = game.deal(rules, game.seats(rules)[0], 1)
    moves = []
    for _ in range(length):
        if legal := [move for seat in range(len(first.players)) for move in game.legal_moves(rules, position, seat)]:
            moves.append(game.shuffled(rules, position, chance.choice(legal), chance))
            position = game.judge(rules, position, moves[-1]).position
    return first, moves, position


def record(name):
    first, moves, _ = played(name)
    return write_record(registry.game_named(name), registry.default_rules(name), [(first, moves)])


def requests(name):
    """One or more for each op with whole positions, then the rule book's examples with their sketches."""
    game, rules = registry.game_named(name), registry.default_rules(name)
    last = played(name)[2]
    table, seats = {"position": game.wire.write_position(last)}, len(last.players)
    asked = [
        {"op": "hello", "protocol": 1},
        {"op": "deal", "players": seats, "seed": 3},
        {"op": "play", **record(name)["rounds"][0]},
        {"op": "legal", **table, "player": 0},
        {"op": "stuck", **table},
        {"op": "view", **table, "player": 0},
        {"op": "score", **table},
        {"op": "winners", **(table if game.outcome else {"rounds": [[5] * seats]})},
        *([{"op": "score", "counts": game.wire.write_counts(rules, last)}] if game.wire.count_shape else []),
    ]
    whole = [{"id": 1, "rules": write_rules(rules), **request} for request in asked if request["op"] in game.ops]
    examples = [with_nulls(game, each.request) for each in game.book.examples if "error" not in each.expect]
    return whole + [{**each, "rules": _of_game(name, each.get("rules", {}))} for each in examples]


def _of_game(name, rules):
    return {"game": name, **rules} if isinstance(rules, dict) else rules
