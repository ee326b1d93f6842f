"""Judge the last `mutmut run`. `make mutants` runs both."""

import sys
import tomllib
from pathlib import Path

from mutmut.mutation.data import SourceFileMutationData
from mutmut.mutation.diff_apply import get_diff_for_mutant
from mutmut.stats import status_by_exit_code
from mutmut.utils.file_utils import walk_mutatable_files
from mutmut.utils.format_utils import orig_function_and_class_names_from_key

from .verdict import KILLED, Mutant, faults, mutated_text

LIST = Path(__file__).with_name("equivalent.toml")


def results():
    """Each mutant's file, mutmut's name for it, and its status."""
    for path in sorted(walk_mutatable_files()):
        data = SourceFileMutationData(path=path)
        data.load()
        yield from ((path, name, status_by_exit_code[code]) for name, code in data.exit_code_by_key.items())


def described(path, name):
    function, owner = orig_function_and_class_names_from_key(name)
    place = ".".join(filter(None, (path.stem, owner, function)))
    return Mutant(place, mutated_text(get_diff_for_mutant(name, path=path)))


def main():
    mutants = list(results())
    statuses = [status for _, _, status in mutants]
    survivors = [described(path, name) for path, name, status in mutants if status == "survived"]
    entries = tomllib.loads(LIST.read_text(encoding="utf-8"))["equivalent"]
    killed = sum(status in KILLED for status in statuses)
    print(
        f"{killed:,} of {len(mutants):,} mutants killed ({killed / (len(mutants) or 1):.1%}), "
        f"{statuses.count('timeout')} of them by the time limit; {len(survivors)} survived."
    )
    if found := list(faults(statuses, survivors, entries)):
        sys.exit("\n".join([*found, f"Kill each survivor with a test, or say in {LIST} why no test can."]))
    print("Each survivor is listed as equivalent.")


if __name__ == "__main__":
    main()
