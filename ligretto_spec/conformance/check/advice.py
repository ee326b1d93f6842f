"""What would explain a finding: a house rule, or a `hello` that says what the program leaves to others.

Almost any question can be kept from being asked, so a `hello` is only offered where the program's other answers agree
that it leaves the thing out, and only after the checker has judged every answer again with it.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ligretto_spec.conformance import blame, matches
from ligretto_spec.conformance.findings import Finding
from ligretto_spec.conformance.infer import RuleInference
from ligretto_spec.conformance.judge import Judge, Outcome
from ligretto_spec.conformance.rivals import with_each
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.settings import departures
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Limits

from .results import Results

_USUAL = 0.4
"""The share of the questions on an entry that must fail. It is under half, as some moves are illegal twice over."""
_NEARLY_ALL = 0.8
"""The share of a finding's answers that a house rule must explain. The rest may be another bug's."""


def house_rules(results: Results, inference: RuleInference, found: Sequence[Finding]) -> dict[Finding, RuleSet]:
    """For each finding that has one: a rule set that the answers bear out, and under which it is no bug."""
    rules, book = results.judge.rules, results.judge.game.book
    found = [finding for finding in found if finding.faults[0].symptom != "malformed"]
    suspects = {each.rule for finding in found for fault in finding.faults for each in fault.trace.premises}
    suspects |= {finding.rule for finding in found}
    names = {option for rule in suspects for option in book.rules[rule].options}
    if not names:
        return {}
    options = [option for option in inference.options if option.name in names]
    if any(finding.faults[0].trace.kind == "deal" or "deck.order" in suspects for finding in found):
        inference.read_setup()
    inference.search(options)
    changed = departures(rules, inference.judge.rules)
    if not changed:
        return {}
    played = inference.conclude(rules, [option for option in options if option.name in changed]).rules
    explained = {finding: _least(results, played, finding) for finding in found if _explains(results, played, finding)}
    return {finding: rival for finding, rival in explained.items() if rival != rules and _is_sound(results, rival)}


def _explains(results: Results, rival: RuleSet, finding: Finding) -> bool:
    judge = replace(results.judge, rules=rival)
    left = sum(judge.outcome(fault.outcome.seen).failed for fault in finding.faults)
    return left <= (1 - _NEARLY_ALL) * len(finding.faults)


def _least(results: Results, rival: RuleSet, finding: Finding) -> RuleSet:
    """The rival without the options that this finding does not need."""
    for option in departures(results.judge.rules, rival):
        for nearer in with_each(rival, option, [getattr(results.judge.rules, option)]):
            rival = nearer if _explains(results, nearer, finding) else rival
    return rival


def _is_sound(results: Results, rival: RuleSet) -> bool:
    """Whether no right answer becomes wrong. Another deck or layout shares few positions, so only deals tell."""
    judge, changed = replace(results.judge, rules=rival), departures(results.judge.rules, rival)
    only_deals = not changed.keys().isdisjoint(judge.conformance.setup)
    right = (each.seen for each, _ in results.right if not only_deals or each.seen.question.op == "deal")
    return not any(judge.outcome(seen).failed for seen in right)


class Advice(NamedTuple):
    """Keys to add to `hello`, and the findings that they would hide."""

    hello: Data
    hides: Sequence[Finding]
    note: str


def hello_advice(results: Results, found: Sequence[Finding]) -> Advice | None:
    """One combined `hello`, with only the entries that each remove a whole finding, and none of the centre."""
    judge, limits = results.judge, results.judge.limits
    found = [finding for finding in found if results.right and finding.faults[0].symptom != "malformed"]
    left = list(found)
    for change in _changes(results, found):
        removed = _removed(replace(judge, limits=change(limits)), left)
        if removed and all(finding.rule not in judge.conformance.essential for finding in removed):
            limits, left = change(limits), [finding for finding in left if finding not in removed]
    if not (hidden := _removed(replace(judge, limits=limits), found)):
        return None
    hello = _written(judge, limits)
    waived = (
        rule
        for waiver in judge.conformance.waivers
        if waiver.entry in limits.lacks - judge.limits.lacks
        for rule in waiver.hides
    )
    rules = dict.fromkeys([*(finding.rule for finding in hidden), *waived])
    condition = "leaves this to others"
    if "final-position" in limits.lacks - judge.limits.lacks:
        rules[judge.conformance.frozen] = None
        condition += ", or clears the table or deals again as soon as a round ends"
    note = (
        f"If your engine {condition}, add this to its hello:\n{json.dumps(hello)[1:-1]}\nThat would hide "
        f"{', '.join(finding.cause for finding in hidden)}, and any other such bug in {', '.join(rules)}."
    )
    return Advice(hello, hidden, note)


def _removed(judge: Judge, found: Sequence[Finding]) -> list[Finding]:
    return [each for each in found if not any(judge.outcome(fault.outcome.seen).failed for fault in each.faults)]


def _written(judge: Judge, limits: Limits) -> Data:
    values = {
        "moves": [do for do in judge.game.wire.move_shapes if limits.has(do)],
        "players": limits.players and [limits.players[0], limits.players[-1]],
        "lacks": sorted(limits.lacks),
    }
    return {key: value for key, value in values.items() if getattr(limits, key) != getattr(judge.limits, key)}


def _changes(results: Results, found: Sequence[Finding]) -> Iterator[Callable[[Limits], Limits]]:
    """The changes to `hello` that the answers support, the narrowest first."""
    if not found:
        return
    for entry in (*_lacked_comparisons(results), *_lacked_refusals(results)):
        yield lambda limits, entry=entry: replace(limits, lacks=limits.lacks | {entry})  # type: ignore[misc]
    right = [outcome for outcome, _ in results.right]
    made = {step.move.do for each in right for step in each.steps if step.ruling.legal}
    tried = {each.steps[-1].move.do for each in results.failed if each.seen.question.moves}
    begun = {
        fault.trace.kind
        for finding in found
        for fault in finding.members
        if fault.trace.step and not (fault.symptom == blame.REFUSES or fault.outcome.seen.reply.trouble)
    }
    if absent := tried - made - begun - {"play"}:
        yield lambda limits: replace(
            limits, moves=frozenset(filter(limits.has, results.judge.game.wire.move_shapes)) - absent
        )
    ops = {fault.outcome.seen.question.op for finding in found for fault in finding.faults}
    if sizes := [size for each in right if each.seen.question.op in ops and (size := each.seen.question.table_size)]:
        yield lambda limits: replace(limits, players=range(min(sizes), max(sizes) + 1))


def _lacked_comparisons(results: Results) -> Iterator[str]:
    """The entries that relax a comparison, where the program mostly fails the questions that turn on one."""
    judge = results.judge
    tests: dict[str, Callable[[Outcome], bool]] = {
        "ties": lambda each: bool(
            each.seen.question.op == "winners"
            and each.seen.question.rounds
            and matches.tied_leaders(judge.rules, each.seen.question.rounds)
        ),
        "final-position": lambda each: any(step.ruling.position.over and not step.before.over for step in each.steps),
    }
    for waiver in judge.conformance.waivers:
        tests[waiver.entry] = lambda each, waiver=waiver: any(map(waiver.is_tested_by, each.steps))  # type: ignore[misc]
    for entry, is_tested_by in tests.items():
        failed, right = (sum(map(is_tested_by, each)) for each in (results.failed, (each for each, _ in results.right)))
        if failed > right:
            yield entry


def _lacked_refusals(results: Results) -> Iterator[str]:
    """The refusals that the program does not make, wherever the card lies. Those of the centre are never waived."""
    judge, failed, asked = results.judge, Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    faults = [fault for finding in results.findings for fault in finding.faults]
    missed = [fault.trace for fault in faults if fault.is_decision or fault.outcome.seen.reply.trouble]
    for counts, traces in ((failed, missed), (asked, [*missed, *(trace for _, trace in results.right)])):
        for trace in (each for each in traces if each.code and each.rule not in judge.conformance.essential):
            step = trace.step if trace.rule in judge.conformance.by_source else None
            counts[str(trace.code), judge.conformance.source(step) if step else ""] += 1
    for code in dict.fromkeys(code for code, _ in failed):
        if all(failed[key] >= _USUAL * count for key, count in asked.items() if key[0] == code):
            yield code
