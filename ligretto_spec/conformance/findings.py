"""From many wrong answers to one finding for each cause. Every wrong answer ends up in a finding."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from ligretto_spec.support.conformance import COULD_BE, Premise
from ligretto_spec.support.questions import Question, playing

from . import blame
from .blame import Fault, Passes
from .joining import context_of, joined
from .judge import Judge, Outcome
from .pool import Pool
from .shrink import size
from .traces import trace_question, trace_step

_MOST_VERIFIED = 10
"""Of faults that may only follow from a simpler one: how many are traced, before all are put down to it."""
_MISSES_ALLOWED = 0.2
"""The share of those for which no simpler fault is found, as not every way to it may be asked."""
_MOST_COMPONENTS = 150
_MOST_UNSUSPECTED = 30
"""Of the simpler questions: how many are asked although no other answer speaks against their rules."""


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
        faults = _without_derived(pool, judge, faults, passes)
    by_rule: defaultdict[str, list[Fault]] = defaultdict(list)
    for premise, own in joined(judge, list(_clusters(judge, faults, passes)), passes):
        by_rule[premise.rule] += own
    return [
        found for rule in judge.game.book.rules if rule in by_rule for found in _by_cause(judge, rule, by_rule[rule])
    ]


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


def _without_derived(pool: Pool, judge: Judge, faults: Sequence[Fault], passes: Passes) -> list[Fault]:
    """Put a fault down to a simpler one on which it rests, such as a wrong stalemate to a wrong flip."""
    known = {fault.outcome.seen: fault for fault in faults}
    put_down: set[Fault] = set()
    # The hardest kinds of move come first, since what explains them may itself rest on something simpler.
    for kind in reversed(list(judge.game.wire.move_shapes)):
        derived = [each for each in known.values() if each.trace.kind == kind and next(_components(judge, each), None)]
        simpler = set(known.values()).difference(derived, put_down)
        suspected = {(_move_kind(fault), premise.rule) for fault in simpler for premise in fault.suspects}
        for _, cluster in _clusters(judge, derived, passes):
            causes = [known.setdefault(each.outcome.seen, each) for each in _causes(pool, judge, cluster, suspected)]
            if causes and put_down.union(derived).isdisjoint(causes):
                causes[0].followers += cluster
                put_down.update(cluster)
    return [fault for fault in known.values() if fault not in put_down]


def _move_kind(fault: Fault) -> str:
    return "play" if fault.trace.kind == "fits" else fault.trace.kind


def _causes(pool: Pool, judge: Judge, cluster: Sequence[Fault], suspected: set[tuple[str, str]]) -> list[Fault]:
    """The simpler faults behind a sample of a cluster. There are none unless nearly all of the sample have one."""
    sample = sorted(cluster, key=lambda each: len(each.trace.premises))[:_MOST_VERIFIED]
    causes, misses = list[Fault](), 0
    for fault in sample:
        if cause := _failing_component(pool, judge, fault, suspected):
            causes.append(cause)
        elif (misses := misses + 1) > _MISSES_ALLOWED * len(sample):
            return []
    return causes


def _components(judge: Judge, fault: Fault) -> Iterator[Question]:
    question, step = fault.outcome.seen.question, fault.trace.step
    if step and len(question.moves) < 2 and not (fault.outcome.seen.reply.trouble or step.before.over):
        yield from judge.conformance.components(step)


def _failing_component(pool: Pool, judge: Judge, fault: Fault, suspected: set[tuple[str, str]]) -> Fault | None:
    def is_suspect(question: Question) -> bool:
        moves = question.moves
        trace = trace_step(judge, judge.step(question.position, moves[0])) if moves else trace_question(judge, question)
        return any((trace.kind, premise.rule) in suspected for premise in trace.premises)

    likely = islice(filter(is_suspect, _components(judge, fault)), _MOST_COMPONENTS) if suspected else ()
    for question in chain(likely, islice(_components(judge, fault), _MOST_UNSUSPECTED)):
        outcome = pool.ask(judge, question)
        if outcome and outcome.failed and _can_explain(judge, cause := blame.fault_of(judge, outcome), fault):
            return cause
    return None


def _can_explain(judge: Judge, cause: Fault, fault: Fault) -> bool:
    """Any fault in a race's cards shows in the race. A rule about open moves turns only on which are open."""
    step, rests_on = fault.trace.step, judge.game.book.rules[fault.trace.rule].rests_on
    if (step and step.ruling.plays is not None) or cause.trace.kind in judge.conformance.rearranging:
        return True
    # To refuse a play is to see fewer open moves, which makes a program allow what rests on there being none.
    is_alike = fault.is_decision and (cause.symptom == blame.REFUSES) == (fault.symptom == blame.REFUSES)
    if cause.is_decision:
        return not (rests_on and is_alike)
    return not rests_on and cause.trace.kind == fault.trace.kind


def _clusters(judge: Judge, faults: Sequence[Fault], passes: Passes) -> Iterator[tuple[Premise, list[Fault]]]:
    """Faults with the same culprit. Decisions come before results, and plain kinds of question before the others."""
    groups: defaultdict[Hashable, list[Fault]] = defaultdict(list)
    kinds = ["fits", *judge.game.wire.move_shapes]
    order = {kind: index for index, kind in enumerate(kinds)}
    for fault in sorted(faults, key=lambda each: (not each.is_decision, order.get(each.trace.kind, len(kinds)))):
        groups[blame.complaint(fault) or (fault.trace.population, fault.is_decision)].append(fault)
    for key, group in groups.items():
        if isinstance(key, str):
            best = blame.culprit(passes, group)
            own = [fault for fault in group if best in fault.suspects]
            own[0].followers += [fault for fault in group if best not in fault.suspects]
            yield best, own
        else:
            yield from blame.culprits(passes, group)


def _by_cause(judge: Judge, rule: str, faults: Sequence[Fault]) -> Iterator[Finding]:
    """Faults of one rule are separate findings only if they differ both in their symptom and in their context."""
    contexts = {fault: context_of(judge, rule, fault) for fault in faults}
    waiting = [fault for fault in faults if not fault.own_rule]
    guests = [fault for fault in faults if fault.own_rule]
    while waiting:
        words, together = {waiting[0].symptom}, list[Fault]()
        while more := [fault for fault in waiting if not words.isdisjoint((fault.symptom, contexts[fault]))]:
            words.update(word for fault in more for word in (fault.symptom, contexts[fault]))
            taken = set(more)
            together, waiting = together + more, [fault for fault in waiting if fault not in taken]
        # Those that joined from another rule go with the first that has their symptom, or else with the last.
        own = {fault for fault in guests if fault.symptom in words or not waiting}
        together += [fault for fault in guests if fault in own]
        guests = [fault for fault in guests if fault not in own]
        yield Finding(rule, together, [contexts[fault] for fault in together])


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
            yield fault.trace.rule
        for premise in fault.suspects:
            if premise.case != COULD_BE and not passes[fault.trace.population, premise]:
                yield premise.rule
