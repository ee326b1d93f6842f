"""Who moves when: by lot at the simple table, by the clock at the timed one."""

from dataclasses import dataclass
from typing import Any

from .round import Round

TOGETHER = 50
"""Rivals that reach a pile within this many milliseconds of the first make a race."""


def play_by_lot(play: Round) -> None:
    """The remedy comes as soon as the table is stuck. Otherwise a seat is drawn, and its move lands at once."""
    while play.goes_on():
        if not play.prompt() and (move := play.ask(play.rng.randrange(play.plan.players))) is not None:
            play.misplays += not play.make(move).legal


@dataclass(frozen=True, slots=True, kw_only=True)
class _Reach:
    """A move on its way."""

    seat: int
    move: Any
    seen: Any
    """The position in which it was chosen."""
    at: float


def play_by_clock(play: Round) -> None:
    """Each seat looks and chooses, and its move lands a reaction time later, on a table that may have changed."""
    now, reaching = 0.0, dict[int, _Reach]()
    while play.goes_on():
        if play.prompt():
            reaching.clear()
            continue
        for seat in range(play.plan.players):
            if seat not in reaching and (move := play.ask(seat)) is not None:
                reaching[seat] = _reach(play, seat, move, now)
        if reaching:
            together = _next_to_land(play, list(reaching.values()))
            _land(play, together)
            now = max(now, *(reaching.pop(each.seat).at for each in together))


def _reach(play: Round, seat: int, move: Any, now: float) -> _Reach:
    pace = play.plan.paces[seat]
    if move.do == "play" and play.rng.random() < pace.errors:
        tries = list(play.table.tries(play.rules, play.position, seat))
        play.rng.shuffle(tries)
        move = next((each for each in tries if not play.is_legal(play.position, each)), move)
    return _Reach(seat=seat, move=move, seen=play.position, at=now + pace.reaction * play.rng.uniform(0.5, 1.5))


def _next_to_land(play: Round, reaching: list[_Reach]) -> list[_Reach]:
    """The first move to arrive and its close rivals. Which of them lies lowest is drawn by lot."""
    first = min(reaching, key=lambda each: each.at)
    together = [
        each
        for each in reaching
        if each is first or (each.at <= first.at + TOGETHER and play.table.are_rivals(first.move, each.move))
    ]
    play.rng.shuffle(together)
    return together


def _land(play: Round, together: list[_Reach]) -> None:
    if len(together) > 1:
        play.races += 1
        ruling = play.make(play.table.race([(each.move, round(each.at, 1)) for each in together]))
    else:
        ruling = play.make(together[0].move)
    landed = [each.legal for each in ruling.plays] if ruling.plays else [ruling.legal]
    for each, legal in zip(together, landed, strict=True):
        if not legal:
            was_legal = play.is_legal(each.seen, each.move)
            play.late += was_legal
            play.misplays += not was_legal
