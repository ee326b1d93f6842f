"""A wrong answer can follow from a simpler one, as a wrong stalemate does from a wrong flip. Ask, to find out."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ligretto_spec.support.questions import AnyStep, Question

from . import blame
from .blame import Fault, Passes
from .judge import Judge
from .pool import Pool
from .traces import Population, Trace, trace_question, trace_step

_SAMPLE = 10
"""How many faults of a cluster are looked into, before all are taken to be like them."""
_MISSES_ALLOWED = 0.2
"""The share of those for which no simpler fault is found, as not every way to it may be asked."""
_MOST_PARTS = 150
_MOST_UNSUSPECTED = 30
"""Of the simpler questions: how many are asked although no other answer like them is wrong."""
_REMEMBERED = 3
"""For how many moves a wrong result may stay out of sight, in a value that a program does not send."""


def without_derived(pool: Pool, judge: Judge, faults: Sequence[Fault], passes: Passes) -> list[Fault]:
    """Put each fault down to a simpler one on which it rests, if the program shows one."""
    known = {fault.outcome.seen: fault for fault in faults}
    put_down: set[Fault] = set()
    # The hardest kinds of move come first, since what explains them may itself rest on something simpler.
    for kind in reversed(list(judge.game.wire.move_shapes)):
        own = (each for each in known.values() if each.trace.kind == kind and can_be_asked(each))
        derived = [each for each in own if next(_parts(judge, each), None)]
        suspected = {_as_move(fault.trace) for fault in set(known.values()).difference(derived, put_down)}
        for _, cluster in blame.clusters(judge, derived, passes):
            causes = [known.setdefault(each.outcome.seen, each) for each in _causes(pool, judge, cluster, suspected)]
            if causes and put_down.union(derived).isdisjoint(causes):
                causes[0].followers += cluster
                put_down.update(cluster)
    return [fault for fault in known.values() if fault not in put_down]


def can_be_asked(fault: Fault) -> bool:
    """A live game cannot load the simpler questions, and a program that crashes may be slow to restart."""
    return not (fault.is_trouble or fault.outcome.seen.question.is_live)


def sample(cluster: Sequence[Fault]) -> list[Fault]:
    """The plainest few faults."""
    return sorted(cluster, key=lambda each: len(each.trace.premises))[:_SAMPLE]


def earlier_steps(fault: Fault) -> Sequence[AnyStep]:
    """The moves just before the one that went wrong, if it is right without them."""
    return fault.outcome.steps[-1 - _REMEMBERED : -1] if fault.outcome.seen.question.moves else ()


def populations(judge: Judge, fault: Fault) -> set[Population]:
    """Those of the simpler questions on which a fault rests."""
    return {_trace(judge, part).population for part in islice(_parts(judge, fault), _MOST_PARTS)}


def _parts(judge: Judge, fault: Fault) -> Iterator[Question]:
    for step in earlier_steps(fault) or ([fault.trace.step] if fault.trace.step else []):
        if not step.before.over:
            yield from judge.conformance.components(step)


def _trace(judge: Judge, part: Question) -> Trace:
    return trace_step(judge, judge.step(part.position, part.moves[0])) if part.moves else trace_question(judge, part)


def _as_move(trace: Trace) -> Population:
    return trace.move, trace.population[1]


def _causes(pool: Pool, judge: Judge, cluster: Sequence[Fault], suspected: set[Population]) -> list[Fault]:
    """The simpler faults behind a sample of a cluster. There are none unless nearly all of the sample have one."""
    faults, causes, misses = sample(cluster), list[Fault](), 0
    for fault in faults:
        if cause := _failing_part(pool, judge, fault, suspected):
            causes.append(cause)
        elif (misses := misses + 1) > _MISSES_ALLOWED * len(faults):
            return []
    return causes


def _failing_part(pool: Pool, judge: Judge, fault: Fault, suspected: set[Population]) -> Fault | None:
    likely = (each for each in _parts(judge, fault) if _as_move(_trace(judge, each)) in suspected) if suspected else ()
    for question in chain(islice(likely, _MOST_PARTS), islice(_parts(judge, fault), _MOST_UNSUSPECTED)):
        outcome = pool.ask(judge, question)
        if outcome and outcome.failed and can_explain(judge, cause := blame.fault_of(judge, outcome), fault):
            return cause
    return None


def can_explain(judge: Judge, cause: Fault, fault: Fault) -> bool:
    """Any fault in a race's cards shows in the race. A rule about open moves turns only on which are open."""
    step, rests_on = fault.trace.step, judge.game.book.rules[fault.trace.rule].rests_on
    if cause.is_trouble or fault.is_trouble:
        return cause.symptom == fault.symptom
    if (step and step.ruling.plays is not None) or cause.trace.kind in judge.conformance.rearranging:
        return True
    # To refuse a play is to see fewer open moves, which makes a program allow what rests on there being none.
    is_alike = fault.is_decision and (cause.symptom == blame.REFUSES) == (fault.symptom == blame.REFUSES)
    if cause.is_decision:
        return not (rests_on and is_alike)
    return not rests_on and cause.trace.kind == fault.trace.kind
