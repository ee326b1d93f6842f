"""Who moves when: at random at the simple table, by the clock at the timed one."""

from dataclasses import dataclass
from typing import Any

from .round import Round


def play_at_random(play: Round) -> None:
    """The remedy comes as soon as the table is stuck. Otherwise a seat is drawn, and its move lands at once."""
    while play.is_running():
        if not play.prompt() and (move := play.ask(play.rng.randrange(play.plan.players))) is not None:
            play.misplays += not play.make(move).legal


@dataclass(frozen=True, slots=True, kw_only=True)
class _PendingMove:
    """A move on its way."""

    seat: int
    move: Any
    seen: Any
    """The position in which it was chosen."""
    at: float


def play_by_clock(play: Round) -> None:
    """Each seat looks and chooses, and its move lands a reaction time later, on a table that may have changed."""
    now, pending = 0.0, dict[int, _PendingMove]()
    while play.is_running():
        if play.prompt():
            pending.clear()
            continue
        for seat in range(play.plan.players):
            if seat not in pending and (move := play.ask(seat)) is not None:
                pending[seat] = _start_move(play, seat, move, now)
        if pending:
            together = _next_to_land(play, list(pending.values()))
            _land(play, together)
            now = max(now, *(pending.pop(each.seat).at for each in together))


def _start_move(play: Round, seat: int, move: Any, now: float) -> _PendingMove:
    pace = play.plan.paces[seat]
    if move.do == "play" and play.rng.random() < pace.errors:
        tries = list(play.simulator.tries(play.rules, play.position, seat))
        play.rng.shuffle(tries)
        move = next((each for each in tries if not play.is_legal(play.position, each)), move)
    return _PendingMove(seat=seat, move=move, seen=play.position, at=now + pace.reaction * play.rng.uniform(0.5, 1.5))


def _next_to_land(play: Round, pending: list[_PendingMove]) -> list[_PendingMove]:
    """The first move to arrive and its close rivals. Which of them lies lowest is chosen at random."""
    together = [pending[index] for index in play.simulator.first_to_land([(each.move, each.at) for each in pending])]
    play.rng.shuffle(together)
    return together


def _land(play: Round, together: list[_PendingMove]) -> None:
    if len(together) > 1:
        play.races += 1
        ruling = play.make(play.simulator.race([(each.move, round(each.at, 1)) for each in together]))
    else:
        ruling = play.make(together[0].move)
    landed = [each.legal for each in ruling.plays] if ruling.plays else [ruling.legal]
    for each, legal in zip(together, landed, strict=True):
        if not legal:
            was_legal = play.is_legal(each.seen, each.move)
            play.late += was_legal
            play.misplays += not was_legal
