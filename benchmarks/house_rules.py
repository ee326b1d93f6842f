"""Makes the charts and the tables of docs/house-rules.md: `make house-rules`. The same seed gives the same page."""

import argparse
import csv
import io
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import matplotlib
from matplotlib.figure import Figure

import ligretto_spec as ls
from ligretto_spec.tools.simulate.estimates import Estimate, Ratio, wilson
from ligretto_spec.tools.simulate.lines import estimate_words

SEED = 1
ROUNDS, MATCHES = 1000, 300
TABLES = (2, 3, 4, 6, 8, 12)
CARELESS = [0.2, 0, 0, 0]
PENALTIES = {
    "take-back": "take-back",
    "under-stack": "under-stack",
    "fine of 1": {"kind": "fine", "points": 1},
    "fine of 2": {"kind": "fine", "points": 2},
}
PAPER, INK, COLOURS = "#fefefe", "#1a1a1a", ("#2b7bba", "#d9730d")
# A chart brings its own paper, so it can be read on any page, and follows the reader's wish for dark.
STYLE = (
    f"<style>svg{{--paper:{PAPER};--ink:{INK}}}"
    "@media (prefers-color-scheme:dark){svg{--paper:#1e2129;--ink:#e8e8e8}}</style>"
)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One table of the page, and its chart."""

    name: str
    title: str
    across: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[Estimate]]
    unit: str = ""
    """What the values count; nothing for shares."""
    charted: bool = True


def by_table_size(rounds: int) -> Iterator[Finding]:
    runs = [simulate(players=players, rounds=rounds) for players in TABLES]

    def series(name: str) -> list[Estimate]:
        return [Estimate(getattr(run, name), getattr(run.intervals, name)) for run in runs]

    axis: dict[str, Any] = {"across": "Players", "labels": [*map(str, TABLES)]}
    stalemates = {"With a stalemate": series("stalemate"), "Ending dead": series("dead")}
    yield Finding(name="stalemates", title="Rounds with a stalemate, by table size", series=stalemates, **axis)
    losses = {"Caller below the top score": series("caller_loses")}
    yield Finding(name="caller", title="Rounds that the caller loses, by table size", series=losses, **axis)


def by_target(matches: int) -> Iterator[Finding]:
    sheets: dict[str, dict[str, list[list[int]]]] = {"rules": defaultdict(list), "against": defaultdict(list)}
    for row in rows({"win": {"points": 99}}, against={"win": {"points": 100}}, matches=matches):
        sheets[row["side"]][row["match"]].append([int(row[f"score_{seat}"]) for seat in range(4)])
    short, long = (list(side.values()) for side in sheets.values())

    def share(hits: int) -> Estimate:
        return Estimate(hits / matches, wilson(hits, matches))

    spans = [Counter(min(max(len(sheet), 6), 13) for sheet in side) for side in (short, long)]
    yield Finding(
        name="target",
        title="Rounds to a match, playing to 99 and to 100",
        across="Rounds",
        labels=["6 or fewer", *map(str, range(7, 13)), "13 or more"],
        series={
            name: [share(counts[length]) for length in range(6, 14)]
            for name, counts in zip(("To 99", "To 100"), spans, strict=True)
        },
    )
    rules, pairs = ls.load_rules({"win": {"points": 99}}), list(zip(short, long, strict=True))
    longer = sum(len(one) != len(other) for one, other in pairs)
    changed = sum(ls.winners(rules, one) != ls.winners(rules, other) for one, other in pairs)
    yield Finding(
        name="target-changes",
        title="What one more point changes",
        across="Played to 100, the same match",
        labels=["takes more rounds", "has other winners"],
        series={"Share of matches": [share(longer), share(changed)]},
        charted=False,
    )


def by_penalty(rounds: int) -> Iterator[Finding]:
    def scores(misplay: object, errors: Sequence[float]) -> list[int]:
        return [int(row["score_0"]) for row in rows({"misplay": misplay}, rounds=rounds, errors=errors)]

    careful, costs = scores("take-back", [0]), []
    for misplay in PENALTIES.values():
        ratio = Ratio(2, is_share=False)
        for without, with_errors in zip(careful, scores(misplay, CARELESS), strict=True):
            ratio.add((without, 1, with_errors, 1))
        costs.append(ratio.difference())
    yield Finding(
        name="penalties",
        title="What each penalty costs a careless player",
        across="Penalty",
        labels=list(PENALTIES),
        series={"Points lost in a round": costs},
        unit="points a round",
    )


def simulate(rules: Any = "ligretto", **arguments: Any) -> ls.Simulation:
    found = ls.simulate(rules, seed=SEED, jobs=os.cpu_count(), **arguments)
    if any(side and (side.cut_off or side.matches_cut_off) for side in (found, found.against)):
        raise SystemExit("Play was cut off, but the page says that it never was.")
    return found


def rows(rules: Any, **arguments: Any) -> Iterator[dict[str, str]]:
    simulate(rules, csv=(file := io.StringIO()), **arguments)
    return csv.DictReader(file.getvalue().splitlines())


def words(finding: Finding, estimate: Estimate) -> tuple[str, str]:
    return estimate_words(*estimate, is_share=not finding.unit)


def table(finding: Finding) -> str:
    lines = [[finding.across, *finding.series], ["---", *["---:"] * len(finding.series)]]
    for label, *estimates in zip(finding.labels, *finding.series.values(), strict=True):
        lines.append([label, *(" ".join(words(finding, each)) for each in estimates)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def figure_of(finding: Finding) -> Figure:
    """Bars with their intervals. A second series is hatched, so that colour is not all that tells it apart."""
    figure = Figure(figsize=(7, 3.4), layout="constrained")
    axes = figure.subplots()
    scale, width = 1 if finding.unit else 100, 0.72 / len(finding.series)
    for index, (name, estimates) in enumerate(finding.series.items()):
        places = [place + (index - (len(finding.series) - 1) / 2) * width for place in range(len(estimates))]
        reach = [[abs(end - value) * scale for end in interval or (value, value)] for value, interval in estimates]
        look: dict[str, Any] = {"color": COLOURS[index], "hatch": "//" * index, "edgecolor": PAPER, "ecolor": INK}
        heights = [each.value * scale for each in estimates]
        axes.bar(places, heights, width, yerr=list(zip(*reach, strict=True)), label=name, capsize=3, **look)
    axes.set_xticks(range(len(finding.labels)), finding.labels)
    axes.set(title=finding.title, xlabel=finding.across, ylabel=finding.unit)
    axes.yaxis.set_major_formatter("{x:g}" if finding.unit else "{x:g}%")
    axes.spines[["top", "right"]].set_visible(False)
    if len(finding.series) > 1:
        axes.legend(frameon=False)
    return figure


def chart(finding: Finding) -> str:
    inked = dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), INK)
    papered = dict.fromkeys(("figure.facecolor", "axes.facecolor"), PAPER)
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": finding.name, **inked, **papered}
    with matplotlib.rc_context(settings):
        bare = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure_of(finding).savefig(file := io.StringIO(), format="svg", metadata=bare)
    opening, _, body = file.getvalue()[file.getvalue().index("<svg") :].partition(">")
    body = re.sub(f'(fill|stroke)="({PAPER}|{INK})"', r'style="\1: \2"', body)
    body = body.replace(PAPER, "var(--paper)").replace(INK, "var(--ink)")
    described = " ".join(
        f"{name}: {'; '.join(f'{label}, {words(finding, each)[0]}' for label, each in pairs)}."
        for name, estimates in finding.series.items()
        for pairs in [zip(finding.labels, estimates, strict=True)]
    )
    about = f"<title>{escape(finding.title)}</title><desc>{escape(described)}</desc>"
    return f'{opening} role="img">\n{about}\n{STYLE}' + re.sub(" +\n", "\n", body)


def publish(findings: Sequence[Finding], docs: Path) -> None:
    page = docs / "house-rules.md"
    text = page.read_text(encoding="utf-8")
    (docs / "charts").mkdir(exist_ok=True)
    for finding in findings:
        before, opening, rest = text.partition(f"<!-- table {finding.name} -->\n")
        text = f"{before}{opening}\n{table(finding)}\n{rest[rest.index('<!-- end -->') :]}"
        if finding.charted:
            (docs / "charts" / f"{finding.name}.svg").write_text(chart(finding), encoding="utf-8")
    page.write_text(text, encoding="utf-8")


def measure(part: int) -> list[Finding]:
    return [*by_table_size(ROUNDS // part), *by_target(MATCHES // part), *by_penalty(ROUNDS // part)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docs", type=Path, default=Path(__file__).parent.parent / "docs", help="the page's folder")
    parser.add_argument("--quick", action="store_true", help="play a hundredth of the rounds, to try the script")
    flags = parser.parse_args()
    publish(measure(100 if flags.quick else 1), flags.docs)
