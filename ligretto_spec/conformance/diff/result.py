"""What `diff` found."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.rule_set import RuleSet


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """One option in which two rule sets differ."""

    option: str
    text: str
    """The difference in words."""
    also: tuple[str, ...]
    """Other differing options on which the answers to the witness turn, as no purer one was found."""
    witness: Mapping[str, Json] | None = field(repr=False)
    """A request that they answer differently; `None` if the search found none, which does not mean that none exists."""
    a: Mapping[str, Json] | None = field(repr=False)
    """The answer under `rules_a`."""
    b: Mapping[str, Json] | None = field(repr=False)
    rules_a: RuleSet = field(repr=False)
    """The first rule set; with the other's deck and layout only where the second could not have its own."""
    rules_b: RuleSet = field(repr=False)
    """The second rule set; with the first's deck and layout where no position is valid under both."""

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
    """The result of `diff`. `str(diff)` draws each witness."""

    a: RuleSet
    b: RuleSet
    differences: tuple[Disagreement, ...]
    masked: tuple[str, ...]
    """Options that differ on paper, but that the other options keep from ever showing."""
    isolated: bool
    """Whether no position is valid under both, so that the other options were compared on one deck and layout."""

    def to_json(self) -> dict[str, Json]:
        """The result as `diff --json` writes it."""
        differences: list[Json] = [each.to_json() for each in self.differences]
        return {"differences": differences, "masked": list(self.masked), "isolated": self.isolated}

    def __str__(self) -> str:
        from .text import diff_lines

        return "\n".join(line.plain for line in diff_lines(self))
