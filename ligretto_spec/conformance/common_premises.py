"""Faults are first blamed within each kind of move. One premise may explain several of those clusters at once."""

from collections.abc import Sequence
from typing import NamedTuple

from ligretto_spec.support.conformance import Premise

from . import blame
from .blame import Fault, Passes

NEARLY_ALL = 0.9
_ABOUT_AS_TELLING = 1 / 3
"""How often a common premise must come with a wrong answer, as a share of how often a cluster's own culprit does."""


class Cluster(NamedTuple):
    """Faults of one population, with the premise that explains them."""

    culprit: Premise
    faults: list[Fault]

    @property
    def own(self) -> list[Fault]:
        """Those that did not join it from another rule."""
        return [fault for fault in self.faults if not fault.own_rule]


def under_common_premises(clusters: list[Cluster], passes: Passes) -> list[Cluster]:
    """Join clusters that one premise explains about as well as their own culprits do, the widest such group first."""
    odds = _Odds(passes, blame.count_passes(fault.trace for cluster in clusters for fault in cluster.faults))
    groups = [
        (premise, [host, *(each for each in clusters if each is not host and _is_akin(each, host, premise, odds))])
        for host in clusters
        for premise in host.own[0].suspects
        if _all_have(host, premise) and (_is_tiny(host) or odds.is_telling(premise, host))
    ]
    groups = [(premise, group) for premise, group in groups if len({each.culprit.rule for each in group}) > 1]
    if not groups:
        return clusters
    premise, group = min(
        groups, key=lambda each: (-len(each[1]), blame.passing_anywhere(passes, each[0]), each[0].is_special)
    )
    rest = [each for each in clusters if not any(each is member for member in group)]
    return [_merged(premise, group), *under_common_premises(rest, passes)]


class _Odds(NamedTuple):
    passes: Passes
    failures: Passes

    def is_telling(self, premise: Premise, cluster: Cluster) -> bool:
        return self._failing(premise, cluster) >= _ABOUT_AS_TELLING * self._failing(cluster.culprit, cluster)

    def _failing(self, premise: Premise, cluster: Cluster) -> float:
        wrong, right = (blame.passing(counts, cluster.own, premise) for counts in (self.failures, self.passes))
        return wrong / (wrong + right) if wrong else 1


def _all_have(cluster: Cluster, premise: Premise) -> bool:
    return sum(premise in fault.trace.premises for fault in cluster.own) >= NEARLY_ALL * len(cluster.own)


def _is_tiny(cluster: Cluster) -> bool:
    """Whether it has so few faults that its own culprit may be down to chance."""
    return len(cluster.own) < blame.ENOUGH_FOR_A_CASE


def _is_akin(guest: Cluster, host: Cluster, premise: Premise, odds: _Odds) -> bool:
    """A special case that is telling is enough. With any other premise, the faults must also look alike."""
    if not _all_have(guest, premise):
        return False
    is_telling = odds.is_telling(premise, guest)
    if premise.is_special and is_telling and odds.is_telling(premise, host):
        return True
    return (is_telling or _is_tiny(guest)) and _look_alike(host.own[0], guest.own[0])


def _look_alike(ours: Fault, theirs: Fault) -> bool:
    if ours.is_decision and theirs.is_decision:
        # One wrong test can both refuse what is legal and allow what is not.
        is_both_ways = blame.REFUSES in (ours.symptom, theirs.symptom) and ours.trace.kind == theirs.trace.kind
        return ours.symptom == theirs.symptom or is_both_ways
    these, those = (blame.wrong_places(fault.outcome) for fault in (ours, theirs))
    return these == those if ours.is_decision or theirs.is_decision else not these.isdisjoint(those)


def _merged(premise: Premise, group: Sequence[Cluster]) -> Cluster:
    for cluster in (each for each in group[1:] if each.culprit.rule != premise.rule):
        for fault in cluster.own:
            fault.own_rule = cluster.culprit.rule
    return Cluster(premise, [fault for cluster in group for fault in cluster.faults])
