"""A simulation as lines for the terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from ligretto_spec.spec.core.display import as_text
from ligretto_spec.spec.core.errors import counted, printable

from .estimates import Interval
from .report import Estimates, Simulation
from .totals import SHARES

_LABELS = {
    "stalemate": "with a stalemate",
    "dead": "ending dead",
    "caller_loses": "caller loses",
    "mean_moves": "moves a round",
    "mean_races": "races a round",
    "mean_late": "late moves a round",
    "mean_misplays": "misplays a round",
    "mean_rounds": "rounds to a match",
    "mean_scores": "score",
    "round_wins": "rounds won",
    "match_wins": "matches won",
}
_ONLY_IF_SEEN = ("mean_races", "mean_late", "mean_misplays")
_MOST_BARS, _LONGEST_BAR = 14, 40


@as_text.register
def _report(found: Simulation) -> str:
    return "\n".join(line.plain for line in simulation_lines(found))


def simulation_lines(found: Simulation, block: str = "█") -> Iterator[Text]:
    """The figures side by side, then a histogram drawn with this character."""
    size = counted(found.rounds, "round") if found.matches is None else _matches(found.matches)
    about = f"{size}, {found.players} model players, {found.table} table, seed {found.seed}"
    yield Text.assemble((_name(found), "bold"), f": {about}")
    if found.against:
        yield Text.assemble("against ", (_name(found.against), "bold"), ", on the same deals")
    yield Text()
    yield from _aligned([*_rows(found)])
    yield Text("In brackets: 95% confidence intervals.", "dim")
    yield Text()
    yield Text("Rounds to a match" if found.match_lengths else "Scores in a round, all seats", "bold")
    yield from histogram(found.match_lengths or found.scores, block)


def _matches(number: int) -> str:
    return "1 match" if number == 1 else f"{number} matches"


def _name(found: Simulation) -> str:
    return printable(found.rules.name) or f"{found.rules.game} with house rules"


def _rows(found: Simulation) -> Iterator[list[str]]:
    sides = [found, found.against] if found.against else [found]
    columns: list[Estimates] = [*sides, found.difference] if found.difference else [*sides]
    if found.against:
        yield ["", "rules", "", "against", "", "difference", ""]
    for name, label in _LABELS.items():
        values = getattr(found, name)
        quiet = name in _ONLY_IF_SEEN and found.table == "simple" and not any(getattr(side, name) for side in sides)
        if values is not None and not quiet:
            for seat in range(found.players) if isinstance(values, tuple) else (None,):
                cells = [cell for column in columns for cell in _cells(column, name, seat)]
                yield [label if seat is None else f"{label}, seat {seat}", *cells]
    yield ["rounds cut off", *(cell for side in sides for cell in (str(side.cut_off), f"of {side.rounds}"))]
    if found.matches is not None:
        counts = ((str(side.matches_cut_off), f"of {side.matches}") for side in sides)
        yield ["matches cut off", *(cell for pair in counts for cell in pair)]


def _cells(column: Estimates, name: str, seat: int | None) -> tuple[str, str]:
    value, interval = getattr(column, name), getattr(column.intervals, name)
    if seat is not None:
        value, interval = value[seat], interval[seat]
    return estimate_words(value, interval, is_share=name in SHARES, signed=not isinstance(column, Simulation))


def estimate_words(value: float, interval: Interval, *, is_share: bool, signed: bool = False) -> tuple[str, str]:
    """A value and its interval, such as "12.3%" and "(10.4 to 14.5)"."""
    scale, digits = (100, 1) if is_share else (1, 1 if abs(value) >= 100 else 2)
    form = f"{'+' if signed else ''}z.{digits}f"
    bounds = f"({interval[0] * scale:{form}} to {interval[1] * scale:{form}})" if interval else ""
    return f"{value * scale:{form}}{'%' if is_share else ''}", bounds


def _aligned(rows: Sequence[list[str]]) -> Iterator[Text]:
    widths = [max(len(row[index]) for row in rows if index < len(row)) for index in range(len(rows[0]))]
    for label, *cells in rows:
        line = Text(label.ljust(widths[0]))
        for index, cell in enumerate(cells, start=1):
            is_value = index % 2 == 1
            words = "  " + cell.rjust(widths[index]) if is_value else " " + cell.ljust(widths[index])
            line.append(words, "" if is_value else "dim")
        line.rstrip()
        yield line


def histogram(counts: Mapping[int, int], block: str) -> Iterator[Text]:
    """Bars over spans of equal width, each with its count."""
    least, most = min(counts), max(counts)
    widths = (step * 10**power for power in range(len(str(most - least)) + 1) for step in (1, 2, 5))
    width = next(width for width in widths if most // width - least // width < _MOST_BARS)
    bars: Counter[int] = Counter()
    for value, count in counts.items():
        bars[value // width * width] += count
    starts = range(min(bars), most + 1, width)
    labels = [f"{start} to {start + width - 1}" if width > 1 else str(start) for start in starts]
    for start, label in zip(starts, labels, strict=True):
        bar = block * round(_LONGEST_BAR * bars[start] / max(bars.values()))
        gap = " " if bar else ""
        yield Text.assemble(label.rjust(max(map(len, labels))), " ", (bar, "cyan"), gap, str(bars[start]))
