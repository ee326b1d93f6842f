"""One bug can show in several kinds of move, and be blamed on another rule in each. Join those clusters.

Two clusters are one bug if they look alike and have a possible cause in common. A fault that joins another rule's
finding adds its own rule to that finding's cause. So a file that accepts the first bug never accepts a second one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ligretto_spec.support.conformance import COULD_BE, Premise

from . import blame, derived
from .blame import Fault, Passes
from .judge import OVER, Judge
from .traces import Population, trace_step

_T = TypeVar("_T")

_NEARLY_ALL = 0.9
_ABOUT_AS_TELLING = 1 / 3
"""How often a premise must come with a wrong answer, as a share of how often a cluster's own culprit does."""


@dataclass(frozen=True, eq=False, kw_only=True)
class _Cluster:
    """Faults with one culprit, and what nearly all of them have in common."""

    culprit: Premise
    faults: Sequence[Fault]
    telling: set[Premise]
    """The premises that explain them about as well as the culprit does."""
    usual: set[Premise]
    """The premises that every right answer of their kind has, unless the culprit is one."""
    sources: set[str]
    """The places from which their cards come."""
    beneath: set[str]
    """The rules on which the culprit rests, those that the moves just before applied, and any that was cited."""
    parts: set[Population]
    """The simpler moves on which they rest, if the program could not be asked about those."""
    places: set[str]
    """The places that are wrong in any of them."""
    is_certain: bool
    """Whether no right answer of their kind has the culprit."""
    is_idle: bool
    """Whether the program refused the move, or changed nothing."""

    @property
    def rules(self) -> set[str]:
        """Those that could be behind it."""
        return {self.culprit.rule, *self.beneath, *(each.rule for each in self.telling if each.case != COULD_BE)}


def joined(
    judge: Judge, culprits: Sequence[tuple[Premise, list[Fault]]], passes: Passes, *, asking: bool
) -> Iterator[tuple[str, list[Fault]]]:
    """The faults of each bug, with the rule that best explains them all."""
    failures = blame.count_passes(fault.trace for _, faults in culprits for fault in faults)
    clusters = [_cluster(judge, culprit, faults, passes, failures, asking=asking) for culprit, faults in culprits]
    for group in connected(clusters, lambda host, guest: _explains(judge, host, guest)):
        faults = [fault for each in group for fault in each.faults]
        rule = _common_culprit(group, faults, passes).rule
        for cluster in (each for each in group if each.culprit.rule != rule):
            for fault in cluster.faults:
                fault.own_rule = cluster.culprit.rule
        yield rule, faults


def _common_culprit(group: Sequence[_Cluster], faults: Sequence[Fault], passes: Passes) -> Premise:
    """A premise of the rule that could be behind the most clusters. Decisions come next, as results follow them."""
    own = [each.culprit for each in group]
    if len(set(own)) == 1:
        return own[0]
    rules = {each.rule for each in own}
    if not any(each.is_certain for each in group):
        # No culprit is certain, so the true one may be a suspect that came second everywhere.
        rules.update(each.rule for cluster in group for each in cluster.faults[0].suspects)
    others = (each for cluster in group for each in cluster.telling if each.rule in rules and each.case != COULD_BE)
    failing = Counter(each for fault in faults for each in {*fault.trace.premises, *fault.suspects})
    decisive = {each.culprit for each in group if each.faults[0].is_decision}

    def merit(premise: Premise) -> tuple[int, bool, float]:
        clusters = sum(premise.rule in each.rules for each in group)
        wrong, right = failing[premise], blame.passing(passes, faults, premise)
        return clusters, premise in decisive, wrong * blame.ochiai(wrong, right)

    return max([*own, *sorted(others, key=lambda each: (each.is_special, each))], key=merit)


def connected(items: Sequence[_T], is_linked: Callable[[_T, _T], bool]) -> Iterator[list[_T]]:
    """The groups that are made by links in either direction."""
    waiting = list(items)
    while waiting:
        group = [waiting.pop(0)]
        for member in group:
            group += [each for each in waiting if is_linked(member, each) or is_linked(each, member)]
            waiting = [each for each in waiting if each not in group]
        yield sorted(group, key=items.index)


def _cluster(
    judge: Judge, culprit: Premise, faults: Sequence[Fault], passes: Passes, failures: Passes, *, asking: bool
) -> _Cluster:
    def failing(premise: Premise) -> float:
        wrong, right = (blame.passing(counts, faults, premise) for counts in (failures, passes))
        return wrong / (wrong + right) if wrong else 1

    # The culprit of a few faults may be down to chance, so it is no measure for the other premises.
    least = _ABOUT_AS_TELLING * failing(culprit) if len(faults) >= blame.ENOUGH_FOR_A_CASE else 0
    shared = _in_nearly_all([{*fault.trace.premises, *fault.suspects} for fault in faults])
    sample = derived.sample(faults)
    unasked = [] if asking and derived.can_be_asked(faults[0]) else sample
    usual = _in_every_pass(passes, faults[0].trace.population)
    is_loss = all(fault.symptom == blame.WRONG_CARDS for fault in faults)
    return _Cluster(
        culprit=Premise(judge.conformance.conservation) if is_loss else culprit,
        faults=faults,
        telling={premise for premise in shared if failing(premise) >= least},
        usual=usual if culprit not in usual else set(),
        sources={judge.conformance.source(fault.trace.step) for fault in faults if fault.trace.step},
        beneath={
            *judge.game.book.rules[culprit.rule].rests_on,
            *_in_nearly_all([_lately(judge, fault) | _cited(judge, fault) for fault in sample]),
        },
        parts=_in_nearly_all([derived.populations(judge, fault) for fault in unasked]),
        places={place for fault in faults for place in blame.wrong_places(fault.outcome)},
        is_certain=not blame.passing(passes, faults, culprit),
        is_idle=all(fault.symptom == blame.REFUSES or blame.changed_nothing(judge, fault.outcome) for fault in sample),
    )


def _in_every_pass(passes: Passes, population: Population) -> set[Premise]:
    counts = {premise: count for (each, premise), count in passes.items() if each == population}
    return {premise for premise, count in counts.items() if count == max(counts.values())}


def _in_nearly_all(sets: Sequence[Iterable[_T]]) -> set[_T]:
    counts = Counter(each for one in sets for each in one)
    return {each for each, count in counts.items() if count >= _NEARLY_ALL * len(sets)}


def _lately(judge: Judge, fault: Fault) -> set[str]:
    premises = (each for step in derived.earlier_steps(fault) for each in trace_step(judge, step).premises)
    return {each.rule for each in premises if each.case != COULD_BE}


def _cited(judge: Judge, fault: Fault) -> set[str]:
    """The rules behind the code with which the program itself refused."""
    code = (fault.outcome.seen.reply.rulings or [{}])[-1].get("code")
    rules = judge.game.book.rules.values() if fault.symptom == "wrong-ruling" else ()
    return {rule.id for rule in rules if code in rule.refusals}


def _explains(judge: Judge, host: _Cluster, guest: _Cluster) -> bool:
    """Whether the bug behind one cluster would also cause another."""
    is_same_rule = host.culprit.rule == guest.culprit.rule and host.culprit.rule not in _with_contexts(judge)
    is_alike = _skip_alike(host, guest) or _take_alike(judge, host, guest)
    return is_same_rule or is_alike or _share_a_premise(host, guest) or _rests_on(judge, guest, host)


def _take_alike(judge: Judge, one: _Cluster, other: _Cluster) -> bool:
    """A fault in taking a card from its place shows wherever the card is going."""
    ours, theirs = one.faults[0], other.faults[0]
    is_about_taking = {one.culprit.rule, other.culprit.rule} <= set(judge.conformance.by_source)
    is_alike = ours.symptom == theirs.symptom and (ours.is_decision or one.places == other.places)
    return is_about_taking and is_alike and one.sources == other.sources


def _skip_alike(one: _Cluster, other: _Cluster) -> bool:
    """One kind of move can leave out all that should follow it, so that each of its effects is never right."""
    ours, theirs = one.faults[0], other.faults[0]
    are_results = ours.symptom == theirs.symptom == blame.WRONG_RESULT and _look_alike(one, other)
    return are_results and one.is_certain and other.is_certain and ours.trace.population == theirs.trace.population


def _share_a_premise(host: _Cluster, guest: _Cluster) -> bool:
    """A special case that is telling for both is enough. With any other premise, the faults must also be alike."""
    ours, theirs = host.faults[0], guest.faults[0]
    # To allow too much and to refuse too much are one bug only if they share more than every such move does.
    refusals = [each.symptom == blame.REFUSES for each in (ours, theirs) if each.is_decision]
    is_opposite = sorted(refusals) == [False, True]
    ignored = host.usual | guest.usual if is_opposite else set()
    is_by_chance = len(guest.faults) < blame.ENOUGH_FOR_A_CASE and theirs.is_decision and not ours.is_decision
    is_special = host.culprit.is_special and len(host.faults) >= blame.ENOUGH_FOR_A_CASE and not is_by_chance
    has_same_places = host.places == guest.places and host.culprit not in ignored
    if host.culprit in guest.telling and (is_special or has_same_places):
        return True
    is_suspect = has_same_places and host.culprit in theirs.suspects
    is_shared = not ((host.telling & guest.telling) - ignored).isdisjoint(ours.suspects)
    return (is_suspect or is_shared) and _look_alike(host, guest)


def _rests_on(judge: Judge, guest: _Cluster, host: _Cluster) -> bool:
    ours, theirs, rules = host.faults[0], guest.faults[0], judge.game.book.rules
    if ours.trace.population in guest.parts and derived.can_explain(judge, ours, theirs):
        return True
    if host.culprit.rule in guest.beneath and _can_follow(host, guest):
        return True
    # Whether a table is dead turns on too many moves to find the wrong one by asking.
    is_wrong_end = theirs.trace.is_of_the_table and OVER.name in guest.places and not theirs.is_decision
    is_far_beneath = any(host.culprit.rule in rules[each].rests_on for each in guest.beneath)
    return is_wrong_end and ours.is_decision and is_far_beneath


def _can_follow(host: _Cluster, guest: _Cluster) -> bool:
    ours, theirs = host.faults[0], guest.faults[0]
    if theirs.trace.kind == "deal" or derived.earlier_steps(theirs):
        return True
    if ours.is_decision and ours.trace.move == theirs.trace.move:
        # A move that gets past one refusal can meet another, and so have an effect that it should not.
        gets_past = guest.culprit.case == COULD_BE and ours.trace.population == theirs.trace.population
        return theirs.is_decision or not theirs.trace.code or (guest.is_idle and host.is_idle) or gets_past
    return not ours.is_decision and _look_alike(host, guest)


def _look_alike(one: _Cluster, other: _Cluster) -> bool:
    ours, theirs = one.faults[0], other.faults[0]
    if one.is_idle and other.is_idle:
        return True
    if (ours.is_decision and theirs.is_decision) or ours.is_trouble or theirs.is_trouble:
        return ours.symptom == theirs.symptom or ours.trace.move == theirs.trace.move
    if ours.is_decision or theirs.is_decision:
        # A move whose only effect is left out seems to have been refused.
        return one.is_idle and one.places <= other.places
    return not one.places.isdisjoint(other.places)


def _with_contexts(judge: Judge) -> set[str]:
    return {*judge.conformance.by_source, judge.conformance.conservation}


def context_of(judge: Judge, rule: str, fault: Fault) -> str:
    """The word that tells apart the bugs of a rule that can have several."""
    if fault.own_rule:
        return fault.own_rule
    if fault.trace.step and rule in judge.conformance.by_source:
        return judge.conformance.source(fault.trace.step)
    return fault.trace.kind if rule == judge.conformance.conservation else ""
