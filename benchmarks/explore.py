"""CPU time and peak memory of `explore`: python benchmarks/explore.py [CASE] [POSITIONS]."""

import resource
import sys
import time

import ligretto_spec as ls

CASES: dict[str, dict[str, object]] = {
    "under-stack": {"deck": {"ranks": 2}, "layout": {"stack": 2, "row": [2]}},
    "take-back": {"extends": "ligretto-mild", "deck": {"ranks": 4}, "layout": {"stack": 4, "row": [3]}},
    "building": {"extends": "nerts", "deck": {"ranks": 3}, "layout": {"stack": 3, "row": [3]}},
    "full-deck": {},
}


def main(case: str = "under-stack", positions: str = "1000000") -> None:
    began = time.process_time()
    result = ls.explore(CASES[case], seed=1, max_positions=int(positions))
    seconds = time.process_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{case}: {result.positions:,} positions, {len(result.violations)} violations, {seconds:.1f} s, {peak:.0f} MiB"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
