"""The rounds of a simulation as CSV and as a record, each written as the trials come."""

import csv
import json
import os
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO, TypeAlias

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.inputs import check_outputs
from ligretto_spec.protocol.records import FORMAT
from ligretto_spec.protocol.saving import saving
from ligretto_spec.protocol.text import LARGEST_FILE
from ligretto_spec.protocol.writing import save_rules
from ligretto_spec.spec.core.errors import InvalidInput, printable, quoted
from ligretto_spec.spec.core.win import Rounds
from ligretto_spec.tools.score_sheet import ScoreSheet

from .plan import SimulationPlan
from .trials import TrialResult

_COUNTS = ("moves", "stalemates", "dead", "cut_off", "races", "late", "misplays")

Destination: TypeAlias = str | os.PathLike[str] | TextIO


def check_destinations(rows: object, record: object) -> None:
    """Refuse what cannot be written, before anything is."""
    given = {"csv": rows, "record": record}
    for name, each in given.items():
        if not (each is None or isinstance(each, str | os.PathLike) or hasattr(each, "write")):
            raise InvalidInput(f"{name}: expected a path or an open text file, not {quoted(each)}.")
    check_outputs({name: each for name, each in given.items() if isinstance(each, str | os.PathLike)})
    if isinstance(record, str | os.PathLike) and Path(record).suffix.lower() == ".toml":
        raise InvalidInput("record: simulate writes JSON. Give a name that ends in .json.")


def opened(destination: Destination) -> AbstractContextManager[TextIO]:
    """A path's file is closed afterwards, and a file that was open stays so."""
    return saving(Path(destination)) if isinstance(destination, str | os.PathLike) else nullcontext(destination)


class CsvFile:
    """One row for each round under each rule set."""

    def __init__(self, file: TextIO, plan: SimulationPlan) -> None:
        self._rows = csv.writer(file, lineterminator="\n")
        self._names = [_as_text(rules.name) for rules in plan.rule_sets]
        self._matches, self._trials = plan.matches, 0
        scores = [f"score_{seat}" for seat in range(plan.players)]
        self._rows.writerow(["side", "name", "match", "round", *_COUNTS, "caller", *scores])

    def add(self, trial: TrialResult) -> None:
        """Write a trial's rows. Those from the same deal have the same `match` and `round`."""
        self._trials += 1
        for side, name, match in zip(("rules", "against"), self._names, trial, strict=False):
            for number, result in enumerate(match.rounds, start=1):
                place = (self._trials, number) if self._matches else (None, self._trials)
                counts = [int(getattr(result, count)) for count in _COUNTS]
                self._rows.writerow([side, name, *place, *counts, result.caller, *result.scores])


def _as_text(words: str) -> str:
    """Words that a spreadsheet will not take for a formula, even one that splits cells at semicolons."""
    text = printable(words).replace(";", ",")
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


class RecordFile:
    """The rounds under the first rule set, for as long as they fit in a file that `replay` reads."""

    def __init__(self, file: TextIO, plan: SimulationPlan) -> None:
        self.rounds = 0
        self._file, self._rules = file, plan.rule_sets[0]
        self._winners = registry.game_of(self._rules).winners
        self._sheet, self._won, self._after_win = ScoreSheet(self._rules), False, False
        self._room = LARGEST_FILE - len(json.dumps(save_rules(self._rules))) - 1024
        file.write(f'{{"format": {FORMAT}, "rounds": [')

    def add(self, trial: TrialResult) -> None:
        """Write a trial's rounds."""
        for result in trial[0].rounds:
            self._room -= len(result.record) + len(",\r\n")
            if self._room < 0:
                return
            self._file.write((",\n" if self.rounds else "\n") + result.record)
            self.rounds += 1
            self._after_win = self._won
            if self._winners and not self._won and not result.cut_off:
                self._won = bool(self._sheet.add(result.scores))

    def close(self) -> None:
        """End with the rules. A record is one match, so where play went on after a win, it is one of all its rounds."""
        rules = self._rules.replace(win=Rounds(rounds=self.rounds)) if self._after_win else self._rules
        self._file.write(f'\n], "rules": {json.dumps(save_rules(rules))}}}\n')
