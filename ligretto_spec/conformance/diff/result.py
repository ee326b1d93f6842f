"""What `diff` found, and how it is shown: each witness, with both outcomes side by side."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from textwrap import wrap

from rich.text import Text

from ligretto_spec.conformance.deviations import rules_label
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data, Json
from ligretto_spec.protocol.settings import departures
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.render.scene import Scene
from ligretto_spec.render.terminal import LABEL_WIDTH, coloured, indented, labelled, paragraph, pile_groups, scene_lines
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import conformance_of
from ligretto_spec.support.drawing import answer_words, question_words, scenes

_COLUMN = 42


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """One option in which two rule sets differ."""

    option: str
    """The option's name."""
    text: str
    """The difference in words."""
    also: tuple[str, ...]
    """Other differing options on which the answers to the witness turn, as no purer one was found."""
    witness: Mapping[str, Json] | None = field(repr=False)
    """A request that they answer differently; `None` if the search found none, which does not mean that none exists."""
    a: Mapping[str, Json] | None = field(repr=False)
    """The answer under `rules_a`."""
    b: Mapping[str, Json] | None = field(repr=False)
    """The answer under `rules_b`."""
    rules_a: RuleSet = field(repr=False)
    """The first rule set, with the second's values for any options of its own that would hide the difference."""
    rules_b: RuleSet = field(repr=False)
    """The second rule set, likewise. It has the first's deck and layout where no position is valid under both."""

    def to_json(self) -> dict[str, Json]:
        """The difference as `diff --json` writes it."""
        found = {"witness": self.witness, "a": self.a, "b": self.b}
        return {
            "option": self.option,
            "text": self.text,
            "also": list(self.also),
            **{key: None if value is None else dict(value) for key, value in found.items()},
            "rules_a": write_rules(self.rules_a),
            "rules_b": write_rules(self.rules_b),
        }


@dataclass(frozen=True, kw_only=True)
class Diff:
    """The result of `diff`. `str(diff)` draws each witness. `if diff:` is always true, so test `differences`."""

    a: RuleSet
    """The first rule set."""
    b: RuleSet
    """The second rule set."""
    differences: tuple[Disagreement, ...]
    """One for each option that differs and is not masked."""
    masked: tuple[str, ...]
    """Options that differ on paper, but that the other options keep from ever showing."""
    isolated: bool
    """Whether no position is valid under both, so that the other options were compared on one deck and layout."""

    def to_json(self) -> dict[str, Json]:
        """The result as `diff --json` writes it."""
        differences: list[Json] = [each.to_json() for each in self.differences]
        return {"differences": differences, "masked": list(self.masked), "isolated": self.isolated}

    def __str__(self) -> str:
        return "\n".join(line.plain for line in diff_lines(self))


def diff_lines(diff: Diff) -> Iterator[Text]:
    """Both rule sets, and then each option."""
    yield from (labelled(side, rules_label(rules)) for side, rules in (("A", diff.a), ("B", diff.b)))
    if diff.isolated:
        setup = " and ".join(conformance_of(registry.game_of(diff.a)).setup)
        yield from paragraph(f"No position is valid under both, so each other option is shown on A's {setup}.")
    for each in diff.differences:
        yield from (Text(), coloured(each.option, "bold"))
        yield from indented([*paragraph(each.text), *_witness_lines(diff, each)])
    for option in diff.masked:
        yield from (Text(), coloured(option, "bold"))
        yield from indented(
            paragraph("It differs on paper, but is masked: with these other options it can never show.")
        )
    if not diff.differences and not diff.masked:
        yield coloured("They are the same in every option.")


def _witness_lines(diff: Diff, each: Disagreement) -> Iterator[Text]:
    if each.witness is None or each.a is None or each.b is None:
        yield from paragraph("No witness was found. That does not mean that they play alike.")
        return
    witness: Data = dict(each.witness)
    sides: list[tuple[RuleSet, Data]] = [(each.rules_a, dict(each.a)), (each.rules_b, dict(each.b))]
    (before, after_a), (_, after_b) = (scenes(rules, witness, answer) for rules, answer in sides)
    yield from scene_lines(before) if before else ()
    yield from (labelled(label, words) for label, words in question_words(each.rules_a, witness))
    yield Text(" " * LABEL_WIDTH + "A".ljust(_COLUMN + 2) + "B", "bold")
    if witness["op"] != "deal" or not (after_a and after_b):
        yield from _row("answer", *(answer_words(rules, answer) for rules, answer in sides))
    if after_a and after_b:
        yield from _tables(after_a, after_b)
    yield from _borrowed(diff, each)
    if each.also:
        yield labelled("note", f"these answers also turn on {' and '.join(each.also)}")


def _borrowed(diff: Diff, each: Disagreement) -> Iterator[Text]:
    """A note on each side whose answer was not given under its own options, unless the heading has said so."""
    said = conformance_of(registry.game_of(diff.a)).setup if diff.isolated else ()
    of_a, of_b = departures(diff.a, each.rules_a), departures(diff.b, each.rules_b)
    for side, other, options in (("A", "B", list(of_a)), ("B", "A", [name for name in of_b if name not in said])):
        if options:
            words = f"{side} is shown with {other}'s {' and '.join(options)}, since its own would hide this difference"
            yield from paragraph(words, "note", LABEL_WIDTH)


def _tables(ours: Scene, theirs: Scene) -> Iterator[Text]:
    """The groups of piles in which two tables differ."""
    for left, right in zip(ours.areas, theirs.areas, strict=False):
        pairs = zip_longest([*pile_groups(left), left.note], [*pile_groups(right), right.note], fillvalue="")
        for index, (this, that) in enumerate(pair for pair in pairs if pair[0] != pair[1]):
            yield from _row("" if index else left.label, this or "--", that or "--")
    if ours.note != theirs.note:
        yield from _row("round", ours.note or "goes on", theirs.note or "goes on")


def _row(label: str, left: str, right: str) -> Iterator[Text]:
    cells = zip_longest(*(wrap(words, _COLUMN, break_on_hyphens=False) for words in (left, right)), fillvalue="")
    for index, (this, that) in enumerate(cells):
        yield labelled("" if index else label, f"{this:<{_COLUMN}}  {that}".rstrip())
