"""The result of a test that needs many answers, of which no single one is wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ligretto_spec.protocol.data import Data

from .clients.replies import Reply


@dataclass(frozen=True, kw_only=True)
class Flaw:
    """One bug that such a test found."""

    rule: str
    symptom: str
    contexts: frozenset[str] = frozenset()
    """The words that tell it from other bugs with its symptom."""
    request: Data
    """The request from which the test can be run again."""
    reply: Reply
    differences: tuple[tuple[str, str, str], ...]
    """Each part that is wrong, what was expected there, and what came."""

    @property
    def cause(self) -> str:
        """The rule, the symptom and each context, as in any other finding."""
        return "/".join(filter(None, (self.rule, self.symptom, "+".join(sorted(self.contexts)))))

    def is_covered_by(self, cause: str) -> bool:
        """Whether accepting that cause accepts all of this bug."""
        rule, symptom, contexts, *_ = f"{cause}//".split("/")
        return (rule, symptom) == (self.rule, self.symptom) and self.contexts <= set(contexts.split("+"))


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What one such test found, and what it could not look at."""

    flaws: Sequence[Flaw] = ()
    not_checked: Mapping[str, str] = field(default_factory=dict)
    """The rules that cannot pass for want of this test, each with the reason."""
    answers: int = 0
