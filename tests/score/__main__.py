"""Score `check` on mechanical mutants of the naive engines. Tune it on the half `steer`, and publish `holdout`."""

import argparse
import json
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import ligretto_spec as ls
from tests.engines.questions import NAIVE

from .labels import CONSERVATION, FAIR
from .mutants import HALVES, digest, mutants
from .viability import answer_in_time, build, viability

COUNTS = {"ligretto": 80, "idiot": 40, "dice": 15, "stress": 20}
RAISING_SHARE = 0.1  # A crash is easy to find, so few mutants may raise an exception.


def cached_viability(folder, mutant):
    path = folder / f"{mutant.name}.json"
    if not path.exists():
        # Workers are stopped as soon as the sample is full, and must not leave half a file.
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps(viability(mutant)), encoding="utf-8")
        draft.replace(path)
    return mutant, json.loads(path.read_text(encoding="utf-8"))


def sample(game, count, args):
    """Return the first mutants that are bugs, in a seeded order, each with what is known of it."""
    half = [mutant for mutant in mutants(game).values() if mutant.half == args.half]
    half.sort(key=lambda mutant: digest(f"{args.seed} {mutant.name}"))
    chosen, raising = [], 0
    with Pool(args.jobs) as pool:
        for mutant, known in pool.imap(partial(cached_viability, args.cache), half):
            if "left_out" in known or (known["raises"] and raising + 1 > RAISING_SHARE * (len(chosen) + 1)):
                continue
            chosen.append((mutant, known))
            raising += known["raises"]
            if len(chosen) == args.skip + count:
                break
    return chosen[args.skip :]


def check(mutant, known):
    engine = build(mutant.engine(), mutant.game, known["under"])
    return ls.check(lambda request: answer_in_time(engine, request), engine.rules)


def fair_rules(mutant, known):
    rules = FAIR[mutant.game][mutant.method]
    return [*rules, CONSERVATION[mutant.game]] if known["loses_cards"] else rules


def grade(blamed, fair):
    if not blamed:
        return "missed"
    if len(blamed) > 1:
        return "several"
    return "fair" if blamed[0] in fair else "unfair"


def blamed_rules(chosen):
    return [failure.rule for failure in check(*chosen).failures]


def score(game, chosen, jobs):
    """Print a line for each mutant, and return the game's figures."""
    grades = []
    with Pool(jobs) as pool:
        for (mutant, known), blamed in zip(chosen, pool.imap(blamed_rules, chosen), strict=True):
            grades.append(grade(blamed, fair_rules(mutant, known)))
            print(f"{grades[-1]:8}{mutant.name:38}{known['under']:17}{' '.join(blamed)}", flush=True)
    total, fair = len(grades), grades.count("fair")
    found = total - grades.count("missed")
    return (
        f"{game}: {total} mutants, {found} found ({found / total:.0%}), {fair} as one fair finding ({fair / total:.0%})"
    )


def show(mutant, known):
    print(mutant.diff(), json.dumps(known), sep="\n\n")
    if "left_out" not in known:
        print("Fair rules:", *fair_rules(mutant, known))
        print(check(mutant, known))


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.score", description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="steer")
    parser.add_argument("--game", choices=COUNTS, action="append", help="default: all")
    parser.add_argument("--count", type=int, help="mutants for each game")
    parser.add_argument("--skip", type=int, default=0, help="leave out the first mutants, once they have been seen")
    parser.add_argument("--seed", type=int, default=0, help="draws another sample from the same half")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--mutant", metavar="NAME", help="print one mutant's diff and report")
    parser.add_argument("--prepare", action="store_true", help="only fill the cache")
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path("build/score"),
        help="keeps which mutants are bugs; delete it after a change to the engines or their questions",
    )
    args = parser.parse_args(argv)
    args.cache.mkdir(parents=True, exist_ok=True)
    if args.mutant:
        game = args.mutant.partition(".")[0]
        if game not in NAIVE or args.mutant not in mutants(game):
            parser.error(f"there is no mutant {args.mutant}")
        show(*cached_viability(args.cache, mutants(game)[args.mutant]))
        return
    samples = {game: sample(game, args.count or COUNTS[game], args) for game in args.game or COUNTS}
    if not args.prepare:
        print("", *[score(game, chosen, args.jobs) for game, chosen in samples.items()], sep="\n")


if __name__ == "__main__":
    main()
