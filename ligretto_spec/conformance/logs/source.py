"""A log or a record as numbered entries, which can be read more than once without being held in memory."""

import io
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple, TypeAlias

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.records import Record, record_of, refuse_match
from ligretto_spec.protocol.text import LONGEST_LINE, parse, parse_json, read_stream
from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context, printable, quoted
from ligretto_spec.spec.core.rule_set import RuleSet

LogSource: TypeAlias = str | os.PathLike[str] | Iterable[Mapping[str, object]] | Mapping[str, object]
"""The path of a log or a record, a log's lines as mappings, or a record as one."""

_KEYS = ("move", "position", "scores", "winners")
_HELLO_KEYS = ("game", "rules", "lacks", "habits", "protocol")
_HAS_A_KEY = re.compile(rf'"({"|".join(_KEYS + _HELLO_KEYS)})"\s*:')
_LIKE_AN_ENTRY = re.compile(rf"""(?i)\b({"|".join(_KEYS)})\\?["']?\s*:\s*[\[{{]|"do"\s*:""")
"""An entry behind a logger's prefix, spread over lines, printed by `repr`, or under another key."""
_RECORD = re.compile(r'(?m)\A\s*\{[^{]*"format"\s*:|"rounds"\s*:\s*\[\s*\{|^\s*format\s*=\s*\d+\s*(#.*)?$')
_HEAD = 2**16


class Entry(NamedTuple):
    """One line that says something about the game. A record's rounds and moves are numbered as if they were lines."""

    line: int
    data: Data
    place: str
    """What errors and notes call it."""


class Log:
    """JSON Lines in a file of our own."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        file.seek(0)
        encoding = json.detect_encoding(file.read(4))
        self._text = io.TextIOWrapper(file, encoding, errors="replace")
        self.name = name
        self.notes: list[str] = []
        """On what the last whole reading left out."""
        self.record: Record | None = None

    def head(self) -> str:
        """The start of the text."""
        self._text.seek(0)
        return self._text.read(_HEAD)

    def hello(self) -> Data:
        """What the log says of itself before its first round."""
        if self.record:
            return {}
        for _, _, data in self._objects():
            if any(key in data for key in _KEYS):
                return data if data.get("game") in registry.GAMES else {}
            if any(key in data for key in _HELLO_KEYS):
                return data
        return {}

    def entries(self, rules: RuleSet) -> Iterator[Entry]:
        """Each entry. A hello that comes again, as when an app restarts, is one with no keys."""
        if self.record:
            yield from _record_entries(self.record, rules)
            return
        hello, skipped, first_skipped, first_unread = self.hello(), 0, 0, 0
        for line, text, data in self._objects():
            if any(data.get(key) is not None for key in _KEYS):
                yield Entry(line, data, f"line {line}")
            elif hello and all(data.get(key) == hello.get(key) for key in _HELLO_KEYS):
                yield Entry(line, {}, f"line {line}")
            elif "rules" in data:
                raise InvalidInput(f"line {line}: a log has one set of rules, named on its first line. Split the file.")
            else:
                skipped, first_skipped = skipped + 1, first_skipped or line
                if not first_unread and _LIKE_AN_ENTRY.search(text):
                    first_unread = line
        if skipped:
            self.notes.append(
                f"Skipped {counted(skipped, 'line')} with no move, position, scores or winners, "
                f"starting at line {first_skipped}."
            )
        if first_unread:
            self.notes.append(
                f"Line {first_unread} looks like part of the game, but it was not checked, and nor was any line like "
                'it. Write each as one JSON object, with nothing else on the line: {"move": {...}}.'
            )

    def _objects(self) -> Iterator[tuple[int, str, Data]]:
        """Each line that is not blank, with its number and its data. One that is not a JSON object has no keys."""
        self.notes = []
        for number, text in self._lines():
            try:
                data = parse_json(text) if text.startswith("{") else {}
            except InvalidInput as error:
                if _is_cut_short(text) and self._is_at_the_end():
                    self.notes.append(f"The last line, {number}, is cut short and was not checked.")
                    return
                if _HAS_A_KEY.search(text):
                    message = str(error).replace("at line 1, ", "at ")
                    raise InvalidInput(f"line {number}: {message}", error.code) from None
                data = {}
            assert isinstance(data, dict)
            yield number, text, data

    def _lines(self) -> Iterator[tuple[int, str]]:
        self._text.seek(0)
        for number, line in enumerate(iter(lambda: self._text.readline(LONGEST_LINE), ""), start=1):
            if len(line) == LONGEST_LINE:
                raise InvalidInput(f"line {number} is longer than the limit of {LONGEST_LINE >> 20} MiB.", "too-large")
            if text := line.strip().lstrip("\ufeff"):
                yield number, text

    def _is_at_the_end(self) -> bool:
        place = self._text.tell()
        rest = self._text.read(_HEAD)
        self._text.seek(place)
        return not rest.strip()


def _is_cut_short(text: str) -> bool:
    return text.count("{") > text.count("}")


def _record_entries(record: Record, rules: RuleSet) -> Iterator[Entry]:
    game, line = registry.game_of(rules), 1
    for index, (position, moves) in enumerate(record.rounds(game, rules), start=1):
        yield Entry(line, {"position": game.wire.write_position(position)}, f"round {index}")
        for number, move in enumerate(moves, start=1):
            yield Entry(line + number, {"move": game.wire.write_move(move)}, f"round {index}, move {number}")
        line += 1 + len(moves)


@contextmanager
def opened(source: LogSource | BinaryIO, name: str = "") -> Iterator[Log]:
    """A copy of the source, since a pipe can be read only once and an app may still be writing its file."""
    path = Path(source) if isinstance(source, str | os.PathLike) else Path()
    name = printable(str(path)) if path.name else name
    with ExitStack() as stack:
        with error_context(name):
            try:
                _copy(source, file := stack.enter_context(TemporaryFile()))
                file.flush()
            except OSError as error:
                with suppress(OSError):
                    stack.close()
                raise InvalidInput(f"cannot be copied to a temporary file: {error.strerror}. Check TMPDIR.") from None
            log = Log(file, name)
            log.record = _record_in(log, file, path)
        yield log


def _copy(source: LogSource | BinaryIO, file: BinaryIO) -> None:
    if isinstance(source, str | os.PathLike):
        try:
            original = Path(source).open("rb")  # noqa: SIM115
        except (OSError, ValueError) as error:
            raise InvalidInput(f"cannot be read: {getattr(error, 'strerror', error)}. Check the path.") from None
        with original:
            shutil.copyfileobj(original, file)
    elif isinstance(source, io.BufferedIOBase):
        shutil.copyfileobj(source, file)
    elif isinstance(source, Iterable):
        for number, line in enumerate([source] if isinstance(source, Mapping) else source, start=1):
            try:
                file.write(json.dumps(dict(line) if isinstance(line, Mapping) else line).encode() + b"\n")
            except (TypeError, ValueError, RecursionError) as error:
                raise InvalidInput(f"line {number}: {error}. Use to_json for our own values.") from None
    else:
        refuse_match(source)
        raise InvalidInput(f"expected a path, or a log's lines as dicts, not {quoted(source)}.")


def _record_in(log: Log, file: BinaryIO, path: Path) -> Record | None:
    head = log.head()
    with suppress(InvalidInput):
        first = parse_json(head.lstrip().partition("\n")[0])
        if isinstance(first, dict) and "rounds" not in first:
            return None
    if not _RECORD.search(head):
        return None
    file.seek(0)
    return record_of(*parse(read_stream(file), path.suffix), folder=path.parent)
