"""Make a question as plain as it can be while it still shows something."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import conformance_of

from . import matches

Simpler: TypeAlias = Callable[[RuleSet, Data], Iterable[Data]]
_MOST_TRIES = 250


def shrink(rules: RuleSet, request: Data, shows: Callable[[Data], bool], simpler: Simpler | None = None) -> Data:
    """The last of ever simpler requests for which `shows` held. `shows` must refuse invalid ones."""
    seen = {_key(request)}
    skip, improved = 0, False
    while len(seen) < _MOST_TRIES:
        # After a success the search goes on from the same place, as the bolder steps before it have just failed.
        for index, candidate in enumerate(islice((simpler or _simpler)(rules, request), skip, None), start=skip):
            if (key := _key(candidate)) not in seen and len(seen) < _MOST_TRIES:
                seen.add(key)
                if shows(candidate):
                    request, skip, improved = candidate, index, True
                    break
        else:
            if not improved:
                break
            skip, improved = 0, False
    return request


def _key(request: Data) -> str:
    return json.dumps({key: value for key, value in request.items() if key != "counts"}, sort_keys=True)


def _simpler(rules: RuleSet, request: Data) -> Iterator[Data]:
    yield from fewer_moves(rules, request)
    if "rounds" in request:
        yield from ({**request, "rounds": rounds} for rounds in matches.simpler(rules, request["rounds"]))
    elif request["op"] == "deal":
        yield from ({**request, "players": players} for players in range(request["players"]))
    else:
        yield from conformance_of(registry.game_of(rules)).simpler(rules, request)


def fewer_moves(rules: RuleSet, request: Data) -> Iterator[Data]:
    """The first moves alone; the last ones, from where the oracle says that the first lead; all but one."""
    moves = request.get("moves", ())
    yield from ({**request, "moves": moves[:count]} for count in range(1, len(moves)))
    for count in reversed(range(1, len(moves))):
        position = answer(rules, {**request, "moves": moves[:count]})["position"]
        yield {**request, "position": position, "moves": moves[count:]}
    yield from ({**request, "moves": [*moves[:index], *moves[index + 1 :]]} for index in range(len(moves) - 1))
