"""From many wrong answers to one finding for each cause. Every wrong answer ends up in a finding."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ligretto_spec.support.conformance import COULD_BE
from ligretto_spec.support.questions import playing

from . import blame
from .blame import Fault, Passes
from .derived import without_derived
from .joining import connected, context_of, joined
from .judge import Judge, Outcome
from .pool import Pool
from .shrink import size


@dataclass(frozen=True, eq=False)
class Finding:
    """One bug, as far as answers can tell."""

    rule: str
    faults: Sequence[Fault]
    contexts: Sequence[str]
    """For each fault, the word that tells this bug from others of its rule. It is empty for most rules."""

    @property
    def cause(self) -> str:
        """The rule, each symptom, and each context. Another bug of the same rule changes it or gets its own."""
        parts = ({fault.symptom for fault in self.faults}, set(self.contexts) - {""})
        return "/".join([self.rule, *("+".join(sorted(part)) for part in parts if part)])

    @property
    def members(self) -> list[Fault]:
        """Its own faults, and those that are put down to them."""
        return [each for fault in self.faults for each in _with_followers(fault)]

    def split(self, cause: str) -> tuple["Finding | None", "Finding | None"]:
        """The part of the finding that a cause covers, and the rest."""
        rule, symptoms, contexts, *_ = (part.split("+") for part in f"{cause}//".split("/"))
        parts: dict[bool, list[tuple[Fault, str]]] = {True: [], False: []}
        for fault, context in zip(self.faults, self.contexts, strict=True):
            parts[rule == [self.rule] and fault.symptom in symptoms and context in ("", *contexts)].append(
                (fault, context)
            )
        covered, rest = (Finding(self.rule, *zip(*part, strict=True)) if part else None for part in parts.values())
        return covered, rest


def _with_followers(fault: Fault) -> Iterator[Fault]:
    yield fault
    for follower in fault.followers:
        yield from _with_followers(follower)


def findings(pool: Pool, judge: Judge, failed: Sequence[Outcome], passes: Passes, *, asking: bool) -> list[Finding]:
    """Blame each wrong answer, and join those that have one cause. With `asking`, simpler questions may help."""
    if asking:
        failed = list({each.seen: each for each in (_isolated(pool, judge, outcome) for outcome in failed)}.values())
    faults = [blame.fault_of(judge, outcome) for outcome in sorted(failed, key=lambda each: size(each.seen.question))]
    if asking:
        faults = without_derived(pool, judge, faults, passes)
    groups = joined(judge, list(blame.clusters(judge, faults, passes)), passes, asking=asking)
    found = [_finding(judge, rule, own) for rule, own in groups]
    found = [
        _finding(judge, same[0].rule, [fault for each in same for fault in each.faults])
        for same in connected(found, _overlap)
    ]
    order = list(judge.game.book.rules)
    return sorted(found, key=lambda each: order.index(each.rule))


def _finding(judge: Judge, rule: str, faults: Sequence[Fault]) -> Finding:
    return Finding(rule, faults, [context_of(judge, rule, fault) for fault in faults])


def _overlap(one: Finding, other: Finding) -> bool:
    """Findings of one rule are separate only if they differ both in their symptoms and in their contexts."""

    def words(finding: Finding) -> set[str]:
        pairs = zip(finding.faults, finding.contexts, strict=True)
        own = {context for fault, context in pairs if not fault.own_rule}
        return own | {fault.symptom for fault in finding.faults}

    return one.rule == other.rule and not words(one).isdisjoint(words(other))


def _isolated(pool: Pool, judge: Judge, outcome: Outcome) -> Outcome:
    """The first move of a sequence that goes wrong, with as few of those before it as it needs."""
    question, steps = outcome.seen.question, outcome.steps
    if len(question.moves) < 2 or outcome.seen.reply.trouble == "silence":
        return outcome

    def failure(start: int, end: int) -> Outcome | None:
        other = pool.ask(judge, playing(steps[start].before, *question.moves[start:end]))
        return other if other and other.failed else None

    right, wrong = 0, len(steps)
    while wrong - right > 1:
        middle = min(2 * right + 1, (right + wrong) // 2)
        if found := failure(0, middle):
            outcome, wrong = found, middle
        else:
            right = middle
    starts = (wrong - count for count in (1, 2, 3, 5, 8, 16, 32, 64) if count < wrong)
    return next(filter(None, (failure(start, wrong) for start in starts)), outcome)


def candidates(judge: Judge, finding: Finding) -> set[str]:
    """Every rule that another checker might fairly have blamed for a finding."""
    book = judge.game.book
    rules = {premise.rule for fault in finding.members for premise in fault.trace.premises} | {finding.rule}
    rules |= {fault.own_rule for fault in finding.faults if fault.own_rule}
    return rules | {other for rule in rules for other in book.rules[rule].rests_on} | {judge.conformance.conservation}


def blocked_rules(finding: Finding, passes: Passes) -> Iterable[str]:
    """The rules that cannot be said to pass, as a wrong answer that was put down to this finding could be theirs."""
    own = set(finding.faults)
    for fault in finding.members:
        if fault.own_rule:
            yield fault.own_rule
        if fault not in own:
            yield from (fault.trace.rule, fault.suspects[0].rule)
        yield from (each.rule for each in fault.outcome.wrong if each.rule)
        if fault.trace.code and fault.symptom == blame.WRONG_CARDS:
            # A card that goes astray was not simply refused.
            yield from fault.trace.step.ruling.steps if fault.trace.step else ()
        for premise in fault.suspects:
            if premise.case != COULD_BE and not passes[fault.trace.population, premise]:
                yield premise.rule
