"""Judge the last `mutmut run`. `make mutants` runs both."""

import sys
import tomllib
from collections import defaultdict
from pathlib import Path

from mutmut.mutation.data import SourceFileMutationData
from mutmut.mutation.diff_apply import get_diff_for_mutant
from mutmut.stats import status_by_exit_code
from mutmut.utils.file_utils import walk_mutatable_files
from mutmut.utils.format_utils import orig_function_and_class_names_from_key

from .verdict import KILLED, Mutant, faults, mutated_text

LIST = Path(__file__).with_name("equivalent.toml")
SPEC = Path("ligretto_spec/spec")


def results():
    """Each mutant's file, mutmut's name for it, and its status."""
    for path in sorted(walk_mutatable_files()):
        data = SourceFileMutationData(path=path)
        data.load()
        yield from ((path, name, status_by_exit_code[code]) for name, code in data.exit_code_by_key.items())


def described(path, name):
    function, owner = orig_function_and_class_names_from_key(name)
    place = ".".join(filter(None, (*path.relative_to(SPEC).with_suffix("").parts, owner, function)))
    return Mutant(place, mutated_text(get_diff_for_mutant(name, path=path)))


def main():
    statuses, survivors = defaultdict(list), []
    for path, name, status in results():
        statuses[path.relative_to(SPEC).parts[0]].append(status)
        if status == "survived":
            survivors.append(described(path, name))
    for engine, own in statuses.items():
        killed = sum(status in KILLED for status in own)
        print(
            f"{engine}: {killed:,} of {len(own):,} mutants killed ({killed / len(own):.1%}), "
            f"{own.count('timeout')} of them by the time limit; {own.count('survived')} survived."
        )
    entries = tomllib.loads(LIST.read_text(encoding="utf-8"))["equivalent"]
    if found := list(faults(statuses, survivors, entries)):
        sys.exit("\n".join([*found, f"Kill each survivor with a test, or say in {LIST} why no test can."]))
    print("Each survivor is listed as equivalent.")


if __name__ == "__main__":
    main()
