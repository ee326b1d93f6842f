"""Where questions come from: the rule book's examples, and each game's seeded scenarios."""

from collections.abc import Iterator
from random import Random

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.oracle import position_of
from ligretto_spec.protocol.text import spelling
from ligretto_spec.protocol.values import read_moves, with_nulls
from ligretto_spec.spec.core.book import Example
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Hello, Scenario, conformance_of

from . import matches

_USUAL_TABLES = 11
_PLAIN_KEYS = {
    "fits": ("card", "top"),
    "deal": ("players", "seed"),
    "legal": ("player",),
    "score": ("counts",),
    "winners": ("rounds",),
}


def scenarios(game: AnyGame) -> list[Scenario[RuleSet]]:
    """Every maker of questions for a game."""
    return [*conformance_of(game).scenarios, *(matches.SCENARIOS if game.winners else ())]


def scenarios_for(game: AnyGame, option: str) -> list[Scenario[RuleSet]]:
    """The makers of questions that can show an option."""
    deals = Scenario[RuleSet](name="deal", make=lambda _, rng, players: deal(players, rng.randrange(1000)))
    aimed = [scenario for scenario in scenarios(game) if option in scenario.options]
    return [*aimed, deals] if option in conformance_of(game).setup else aimed or [*scenarios(game), deals]


def deal(players: int, seed: int) -> Data:
    """The question how a round starts."""
    return {"op": "deal", "players": players, "seed": seed}


def table_sizes(rules: RuleSet, hello: Hello) -> list[int]:
    """The numbers of players that both the rules and the program have."""
    return [size for size in registry.game_of(rules).seats(rules) if hello.players is None or size in hello.players]


def stream(scenario: Scenario[RuleSet], rules: RuleSet, sizes: list[int], seed: object) -> Iterator[Data | None]:
    """A scenario's questions, without end; `None` where it missed. Most tables are small, and some are the largest."""
    rng, usual = Random(f"{seed}/{scenario.name}"), sizes[:_USUAL_TABLES]
    tables = [sizes[:1], sizes[:3], usual[1:5] or usual, usual[-2:], sizes[-1:]]
    while True:
        (among,) = rng.choices(tables, [0, 0, 56, 43, 1] if scenario.crowded else [68, 27, 4, 1, 0])
        yield scenario.make(rules, rng, rng.choice(among))


def examples(rules: RuleSet) -> Iterator[tuple[Example, Data]]:
    """The rule book's examples that can be asked under these rules, each with a whole position."""
    game = registry.game_of(rules)
    for example in game.book.examples:
        if request := whole(rules, with_nulls(game, example.request)):
            yield example, request


def whole(rules: RuleSet, request: Data) -> Data | None:
    """A request in the one form that the checker writes; `None` if its cards do not suit these rules."""
    game, op = registry.game_of(rules), spelling(request["op"])
    result = {"op": op, **{key: request[key] for key in _PLAIN_KEYS.get(op, ()) if key in request}}
    try:
        if op not in ("fits", "deal") and "rounds" not in result and ("sketch" in request or "position" in request):
            result["position"] = game.wire.write_position(position_of(game, rules, request))
        if op == "play":
            result["moves"] = [game.wire.write_move(move) for move in read_moves(game, rules, request["moves"])]
    except InvalidInput:
        return None
    return result
