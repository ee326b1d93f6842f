"""Turn the plays that reach a server into races and lone plays."""

from collections import deque
from collections.abc import Iterable

from ligretto_spec.protocol.values import is_time
from ligretto_spec.spec.core.arguments import check_whole, listed
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.ligretto.moves import Play, Race
from ligretto_spec.support.simulation import TOGETHER

from .simulation import SIMULATION


def group_races(plays: Iterable[Play], within: float = TOGETHER) -> tuple[Play | Race, ...]:
    """Sort plays by their `at`, and join those that land together into races. Judge the result in order.

    A play races the earliest one if it is aimed at the same card and comes at most `within` milliseconds later.
    Plays that open a pile never race, and each player's plays keep their order.

    >>> plays = [Play(player=seat, card="G2", onto="G1@0", at=at) for seat, at in enumerate([130, 100, 400])]
    >>> race, late = group_races(plays)
    >>> [play.player for play in race.plays], late.player
    ([1, 0], 2)
    """
    if not is_time(within) or within < 0:
        raise InvalidInput(f"within: expected 0 or more milliseconds, not {quoted(within)}.")
    arrivals = sorted((_time(play, index), index, play) for index, play in enumerate(listed(plays, "plays")))
    queues: dict[int, deque[tuple[float, int, Play]]] = {}
    for arrival in arrivals:
        queues.setdefault(arrival[-1].player, deque()).append(arrival)
    moves: list[Play | Race] = []
    while heads := sorted(queue[0] for queue in queues.values() if queue):
        landing = SIMULATION.first_to_land([(play, at) for at, _, play in heads], within)
        together = tuple(queues[heads[index][-1].player].popleft()[-1] for index in landing)
        moves.append(Race(plays=together) if len(together) > 1 else together[0])
    return tuple(moves)


def _time(play: object, index: int) -> float:
    if not isinstance(play, Play):
        raise InvalidInput(f"plays[{index}]: expected a Play, not {quoted(play)}. Other moves never race.")
    check_whole(play.player, f"plays[{index}].player")
    if play.at is None or not is_time(play.at):
        raise InvalidInput(f"plays[{index}].at: expected a number of milliseconds, not {quoted(play.at)}.")
    return play.at
