"""One bug can show in several kinds of move, and be blamed on another rule in each. Join those clusters.

A fault that joins another rule's finding adds its own rule to that finding's cause. So a file that accepts the first
bug never accepts a second one by mistake.
"""

from collections.abc import Sequence
from itertools import islice

from ligretto_spec.support.conformance import COULD_BE, Premise

from . import blame
from .blame import Fault, Passes
from .common_premises import NEARLY_ALL, Cluster, under_common_premises
from .judge import OVER, Judge
from .traces import trace_step

_MOST_PARTS = 150
_REMEMBERED = 3
"""For how many moves a wrong result may stay out of sight, in a value that a program does not send."""


def joined(judge: Judge, clusters: Sequence[tuple[Premise, list[Fault]]], passes: Passes) -> list[Cluster]:
    """The clusters, where each that an earlier one explains has joined it. Decisions come before results."""
    kept: list[Cluster] = []
    for cluster in sorted((Cluster(*each) for each in clusters), key=lambda each: _rank(each, passes)):
        if all(fault.symptom == blame.WRONG_CARDS for fault in cluster.faults):
            cluster = cluster._replace(culprit=Premise(judge.conformance.conservation))
        left = cluster.faults
        for host in (each for each in kept if each.culprit.rule != cluster.culprit.rule):
            if left and (explained := _explained(judge, host, Cluster(cluster.culprit, left), passes)):
                for fault in explained:
                    fault.own_rule = cluster.culprit.rule
                host.faults.extend(explained)
                left = [fault for fault in left if not fault.own_rule]
        if left:
            kept.append(Cluster(cluster.culprit, list(left)))
    return under_common_premises(kept, passes)


def _rank(cluster: Cluster, passes: Passes) -> tuple[bool, bool, bool, float]:
    """Among decisions, special cases come first. Among results, the culprit that the fewest right answers share."""
    first = cluster.faults[0]
    is_late = len(first.outcome.seen.question.moves) > 1
    is_composite = _is_table_move(first)
    if first.is_decision:
        return is_late, is_composite, False, not _is_narrow(cluster, passes)
    return is_late, is_composite, True, blame.passing_anywhere(passes, cluster.culprit) / len(cluster.faults)


def _is_table_move(fault: Fault) -> bool:
    """Whether it is a race or a remedy."""
    return bool(fault.trace.step and not hasattr(fault.trace.step.move, "player"))


def _is_live_table_move(fault: Fault) -> bool:
    """Whether it is one whose parts cannot be asked one by one."""
    return fault.outcome.seen.question.is_live and _is_table_move(fault)


def _miscounts_open_moves(judge: Judge, fault: Fault, cause: Fault) -> bool:
    """Whether a wrong stalemate is what a wrong decision elsewhere leads to.

    Whether a table is dead, or can build its way out, turns on too many moves to find the wrong one by asking.
    """
    rules = judge.game.book.rules
    beneath = {each for rule in rules[fault.trace.rule].rests_on for each in (rule, *rules[rule].rests_on)}
    if not (_is_table_move(fault) and cause.is_decision) or beneath.isdisjoint(each.rule for each in cause.suspects):
        return False
    if fault.is_decision:
        sees_fewer = fault.symptom != blame.REFUSES
        return cause.trace.kind not in ("fits", "play") and sees_fewer == (cause.symptom == blame.REFUSES)
    return OVER.name in blame.wrong_places(fault.outcome)


def _has_a_part_like(judge: Judge, fault: Fault, others: Sequence[Fault]) -> bool:
    """Whether a move of the table rests on a plain move of the kind, and with the ruling, that other faults have."""
    assert fault.trace.step
    sorts = {(each.trace.kind, each.trace.code) for each in others}
    parts = (each for each in islice(judge.conformance.components(fault.trace.step), _MOST_PARTS) if each.moves)
    return any((each.moves[0].do, judge.step(each.position, each.moves[0]).ruling.code) in sorts for each in parts)


def _is_narrow(cluster: Cluster, passes: Passes) -> bool:
    """Whether the culprit is a special case, or a rule that comes up in only some such moves and is never right."""
    is_main = cluster.culprit.rule == cluster.faults[0].trace.rule
    return cluster.culprit.is_special or not (is_main or blame.passing(passes, cluster.faults, cluster.culprit))


def _meets(fault: Fault, culprit: Premise) -> bool:
    """Whether a fault has a special case, or any special case of a rule."""
    special = (each for each in fault.trace.premises if each.is_special)
    return any(each == culprit or Premise(each.rule) == culprit for each in special)


def _is_skipped(cluster: Cluster, passes: Passes) -> bool:
    """Whether an effect is never right after this kind of move, although it is after others."""
    is_result = not cluster.faults[0].is_decision
    return (
        is_result
        and not blame.passing(passes, cluster.faults, cluster.culprit)
        and blame.passing_anywhere(passes, cluster.culprit) > 0
    )


def _explained(judge: Judge, host: Cluster, guest: Cluster, passes: Passes) -> list[Fault]:
    """The faults of a cluster that are another cluster's bug."""
    own = host.own
    if guest.culprit.rule == judge.conformance.conservation and own[0].is_decision:
        return []
    if own[0].is_decision and _is_narrow(Cluster(host.culprit, own), passes):
        # A wrong decision on a special case also spoils the other moves that meet that case.
        others = (fault for fault in guest.faults if fault.trace.population != own[0].trace.population)
        if sharing := [fault for fault in others if _meets(fault, host.culprit)]:
            return sharing
    is_alike = own[0].trace.population == guest.faults[0].trace.population
    if is_alike and _is_skipped(Cluster(host.culprit, own), passes) and _is_skipped(guest, passes):
        # One kind of move leaves out all that should follow it.
        return guest.faults
    looks = {_look(judge, fault) for fault in own} - {()}
    places = {place for fault in own for place in blame.wrong_places(fault.outcome)}

    def is_explained(fault: Fault) -> bool:
        if fault.trace.kind != own[0].trace.kind and _look(judge, fault) in looks:
            return True
        if (
            _is_live_table_move(fault)
            and (fault.is_decision or fault.trace.kind == "race")
            and _has_a_part_like(judge, fault, own)
        ):
            return True
        if _miscounts_open_moves(judge, fault, own[0]):
            return True
        if own[0].is_decision:
            return _rests_on(judge, fault, guest.culprit, host)
        return _shares_an_effect(judge, fault, host, places)

    return guest.faults if sum(map(is_explained, guest.faults)) >= NEARLY_ALL * len(guest.faults) else []


def _rests_on(judge: Judge, fault: Fault, culprit: Premise, host: Cluster) -> bool:
    """Whether a fault repeats a wrong decision in another kind of move, or is a result that turns on it."""
    first = host.faults[0]
    if fault.is_decision and fault.symptom == first.symptom:
        return fault.trace.rule == host.culprit.rule
    if fault.is_decision:
        rests_on = judge.game.book.rules[fault.trace.rule].rests_on
        return host.culprit.rule in rests_on and _meets(fault, Premise(host.culprit.rule))
    # A refusal can look like a move that changed nothing, such as a shuffle that kept the order.
    is_like_a_refusal = first.symptom == blame.REFUSES and fault.trace.population == first.trace.population
    if is_like_a_refusal and not judge.compare(fault.outcome.steps[-1].before, fault.outcome.seen.reply)[1]:
        return True
    return fault.trace.kind == first.trace.kind and host.culprit.rule in judge.game.book.rules[culprit.rule].rests_on


def _shares_an_effect(judge: Judge, fault: Fault, host: Cluster, places: set[str]) -> bool:
    """Whether a rule that has wrong results elsewhere is applied in this move, or just before it."""
    if len(fault.outcome.seen.question.moves) > 1:
        steps = fault.outcome.steps[-1 - _REMEMBERED : -1]
        earlier = (premise for step in steps for premise in trace_step(judge, step).premises)
        return any(each.rule == host.culprit.rule and each.case != COULD_BE for each in earlier)
    wrong = blame.wrong_places(fault.outcome)
    if fault.is_decision or wrong.isdisjoint(places):
        return False
    if fault.trace.population == host.faults[0].trace.population:
        # The two were told apart within one population, unless the wrong result happened to end the round.
        return OVER.name in wrong and host.culprit in fault.trace.premises
    return any(premise.rule == host.culprit.rule for premise in fault.trace.premises)


def _look(judge: Judge, fault: Fault) -> tuple[object, ...]:
    """Equal for faults in taking a card from one place, wherever the card was going."""
    source = judge.conformance.source(fault.trace.step) if fault.trace.step else ""
    if fault.is_decision:
        return (fault.symptom, source) if fault.trace.rule in judge.conformance.by_source and fault.trace.code else ()
    places = blame.wrong_places(fault.outcome)
    return (fault.symptom, source, frozenset(places)) if source in places else ()


def context_of(judge: Judge, rule: str, fault: Fault) -> str:
    """The word that tells apart the bugs of a rule that can have several."""
    if fault.own_rule:
        return fault.own_rule
    if fault.trace.step and rule in judge.conformance.by_source:
        return judge.conformance.source(fault.trace.step)
    return fault.trace.kind if rule == judge.conformance.conservation else ""
