"""The rows of the table in docs/speed.md, which gives the method of each."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import play
import stuck
from measure import COMMAND, Cost, best, cost, cpu_time

import ligretto_spec as ls

RULES = ls.load_rules("ligretto")
ECHO = "import json, sys\nfor line in sys.stdin: print(json.dumps(json.loads(line)))"
ONE_MODEL = "from pydantic import BaseModel\nclass Model(BaseModel): number: int"
ROUNDS = 2000
PROGRAM = [sys.executable, str(Path(__file__).with_name("program.py"))]
LOADING = "fits,deal,play,legal,stuck,score,winners"

# The presets and pairs that took longest when all were timed.
SLOW_PRESETS = ("dutch-blitz", "idiot-series", "nerts", "nerts-nna", "shithead-common")
SLOW_PAIRS = (
    ("rasender-teufel", "nerts-nna"),
    ("rasender-teufel", "nerts"),
    ("nerts-nna", "ligretto"),
    ("ligretto", "ligretto-fr"),
)


class Row(NamedTuple):
    work: str
    target: str
    result: str
    met: bool


def random_play() -> Iterator[Row]:
    engines = [partial(play.ours, 20), partial(play.plain, 20), partial(play.chess, 4)]
    steps = [engine() for engine in engines]
    assert steps[0] == steps[1], "the plain engine plays other games"
    seconds = best([partial(cpu_time, engine) for engine in engines], 25)
    ours, *others = (made / took for made, took in zip(steps, seconds, strict=True))
    rivals = {"a plain mutable engine": 0.17, "python-chess": 2}
    for (name, least), theirs in zip(rivals.items(), others, strict=True):
        result = f"{ours / theirs:.3f} ({round(ours, -3):,.0f} steps a second, to {round(theirs, -3):,.0f})"
        yield Row(f"random play, against {name}", f"at least {least}", result, ours / theirs >= least)


def serve() -> Iterator[Row]:
    turns = islice(chain.from_iterable(map(_round, count())), 5000)
    asked = [{"op": "play", "position": ls.to_json(before), "moves": [ls.to_json(move)]} for before, move in turns]
    assert all(ls.ask(request)["rulings"][0]["legal"] for request in asked)
    with TemporaryDirectory() as folder:
        few, many = Path(folder, "few"), Path(folder, "many")
        for path, lines in (few, 10_000), (many, 100_000):
            with path.open("w") as file:
                file.writelines(
                    json.dumps({"id": n, **each}) + "\n" for n, each in enumerate(islice(cycle(asked), lines))
                )
        cost([COMMAND, "serve"])  # compiling takes memory, the first time
        short, long = cost([COMMAND, "serve"], stdin=few), cost([COMMAND, "serve"], stdin=many)
        echo = cost([sys.executable, "-c", ECHO], stdin=many)
    yield _at_most("`serve`, against parsing and printing", 8, long.cpu, echo.cpu)
    growth = long.mebibytes / short.mebibytes
    result = f"{growth:.2f} ({long.mebibytes:.1f} MiB, to {short.mebibytes:.1f})"
    yield Row("`serve`, memory for 100,000 requests against 10,000", "at most 1.05", result, growth <= 1.05)


def ask() -> Iterator[Row]:
    fits = json.dumps({"op": "fits", "card": "G5", "top": "G4"})
    refused = {"op": "play", "position": ls.to_json(ls.deal(RULES, 4)), "moves": [{"do": "call", "player": 0}]}
    forms = {
        "`fits`": [fits],
        "`fits` with `--json`": [fits, "--json"],
        "`play`": [json.dumps(refused)],
        "`play` with `--json`": [json.dumps(refused), "--json"],
        "`play` with `--rules`": [json.dumps(refused), "--rules", "ligretto-mild"],
    }
    commands = [[sys.executable, "-c", ONE_MODEL], *([COMMAND, "ask", *words] for words in forms.values())]
    model, *ours = best([lambda command=command: cost(command).cpu for command in commands], 9)
    for form, seconds in zip(forms, ours, strict=True):
        yield _at_most(f"`ask`, cold start of {form}, against pydantic's", 2, seconds, model)


def simulate() -> Iterator[Row]:
    command = [COMMAND, "simulate", "--rounds", str(ROUNDS), "--jobs"]
    one, two = best([lambda jobs=jobs: cost([*command, jobs]).wall for jobs in "12"], 2)
    result = f"{one / two:.2f} ({two:.1f} s, to {one:.1f})"
    yield Row("`simulate`, speed of two jobs against one", "at least 1.7", result, one / two >= 1.7)


def replay() -> Iterator[Row]:
    deal, flip, recycle = ls.to_json(ls.deal(RULES, 4)), {"do": "flip", "player": 0}, {"do": "recycle", "player": 0}
    played = {"position": deal, "moves": [ls.to_json(move) for _, move in _round(0)]}
    matches = {
        "rounds": lambda size: [played] * 15 * size,
        "moves in one round": lambda size: [{"position": deal, "moves": ([flip] * 9 + [recycle]) * 500 * size}],
    }
    for name, rounds in matches.items():
        records = [{"format": 1, "rounds": rounds(size)} for size in (1, 10)]
        assert ls.replay(records[0]).legal
        short, long = best([partial(cpu_time, partial(ls.replay, record)) for record in records], 5)
        yield _at_most(f"`replay`, ten times the {name}", 12, long, short)


def check() -> Iterator[Row]:
    yield from _examined("check", name_rules=True, limits=(3, 5))
    yield from _examined("check", name_rules=False, limits=(6, 6))
    usual, unshuffled = best(
        [lambda lacks=lacks: _checking(LOADING, "0", *lacks).wall for lacks in ([], ["shuffle"])], 3
    )
    yield _within("`check`, what the test of shuffles adds", 1, max(0, usual - unshuffled))
    yield _within("`check`, live games alone", 6, min(_checking("start,move").wall for _ in range(2)))
    peak = _checking(LOADING, "38000").mebibytes
    yield Row("`check`, memory with a 38 kB debug key in each answer", "200 MB", f"{peak:.0f} MiB", peak < 190)


def identify() -> Iterator[Row]:
    yield from _examined("identify", name_rules=False, limits=(6, 6))


def log() -> Iterator[Row]:
    lines = [json.dumps(line) + "\n" for seed in range(20) for line in _logged(seed)]
    with TemporaryDirectory() as folder:
        few, many = Path(folder, "few.jsonl"), Path(folder, "many.jsonl")
        for path, length in (few, 10_000), (many, 100_000):
            path.write_text("".join(islice(cycle(lines), length)))
        short, long = (cost([COMMAND, "check", "--rules", "ligretto", "--log", str(path)]) for path in (few, many))
    rate, growth = 100_000 / long.cpu, long.mebibytes / short.mebibytes
    yield Row("`check --log`, moves a second", "at least 3,000", f"{round(rate, -2):,.0f}", rate >= 3000)
    yield _at_most("`check --log`, ten times the lines", 12, long.cpu, short.cpu)
    result = f"{growth:.2f} ({long.mebibytes:.1f} MiB, to {short.mebibytes:.1f})"
    yield Row("`check --log`, memory for 100,000 lines against 10,000", "at most 1.1", result, growth <= 1.1)


def diff() -> Iterator[Row]:
    seconds = best([lambda pair=pair: cost([COMMAND, "diff", *pair], status=1).wall for pair in SLOW_PAIRS], 2)
    took, (a, b) = max(zip(seconds, SLOW_PAIRS, strict=True))
    yield _within(f"`diff`, the slowest pair: `{a}` and `{b}`", 2, took)


def stalemate() -> Iterator[Row]:
    yield _within("`stuck`, the hardest position found", 1, max(took for took, _ in stuck.hardest()))


ROWS: dict[str, Callable[[], Iterator[Row]]] = {
    "play": random_play,
    "serve": serve,
    "ask": ask,
    "simulate": simulate,
    "replay": replay,
    "check": check,
    "identify": identify,
    "log": log,
    "diff": diff,
    "stuck": stalemate,
}


def _examined(tool: str, *, name_rules: bool, limits: tuple[int, int]) -> Iterator[Row]:
    """Time a tool on our own oracle. The limits are in seconds: for `ligretto`, and for the slowest preset."""

    def seconds(preset: str) -> float:
        flags = ["--rules", preset] if name_rules else []
        return cost([COMMAND, tool, *flags, "--", *PROGRAM, preset, LOADING]).wall

    work = "`check` without `--rules`" if tool == "check" and not name_rules else f"`{tool}`"
    yield _within(f"{work}, `ligretto`", limits[0], min(seconds("ligretto") for _ in range(2)))
    took, preset = max((seconds(preset), preset) for preset in SLOW_PRESETS)
    yield _within(f"{work}, the slowest preset: `{preset}`", limits[1], took)


def _checking(*program: str) -> Cost:
    return cost([COMMAND, "check", "--rules", "ligretto", "--", *PROGRAM, "ligretto", *program])


def _logged(seed: int) -> Iterator[dict[str, object]]:
    yield {"position": ls.to_json(ls.deal(RULES, 4, seed))}
    for before, move in _round(seed):
        yield {"move": ls.to_json(move), "position": ls.to_json(ls.apply(RULES, before, move))}


def _round(seed: int) -> Iterator[tuple[ls.Position, ls.Move]]:
    """A round of random play by four: each move, with the position before it."""
    position, rng = ls.deal(RULES, 4, seed), Random(seed)
    for _ in range(play.LONGEST_GAME):
        if moves := ls.legal_moves(RULES, position, rng.randrange(4)):
            yield position, (move := rng.choice(moves))
            position = ls.apply(RULES, position, move)


def _at_most(work: str, most: int, ours: float, other: float) -> Row:
    return Row(work, f"at most {most}", f"{ours / other:.2f} ({ours:.2f} s, to {other:.2f})", ours / other <= most)


def _within(work: str, limit: int, seconds: float) -> Row:
    return Row(work, f"{limit} s", f"{seconds:.2f} s", seconds <= limit)
