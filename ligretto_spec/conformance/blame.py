"""Which rule a wrong answer breaks.

Each answer has a trace of premises. Among answers of one kind, the premise at fault is the one that best separates
the wrong ones from the right ones. What a rule changes and rests on, in the rule book, narrows down the suspects.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import TypeAlias

from ligretto_spec.support.conformance import COULD_BE, Premise
from ligretto_spec.support.contents import PLAYERS, Contents, imbalance, pieces_in
from ligretto_spec.support.places import Place, places_of
from ligretto_spec.support.questions import AnyStep

from . import compare, matches
from .judge import OVER, Judge, Outcome
from .traces import Population, Trace, trace_of

Passes: TypeAlias = Counter[tuple[Population, Premise]]
"""How many right answers of each population had each premise."""

REFUSES, WRONG_RESULT, WRONG_CARDS = "refuses", "wrong-result", "loses-or-doubles"
ENOUGH_FOR_A_CASE = 3
_ENOUGH_TO_BE_CERTAIN = 8
"""Fewer faults than this can have a premise that no right answer has by chance."""


@dataclass(eq=False)
class Fault:
    """A wrong answer, with what is wrong about it."""

    outcome: Outcome
    trace: Trace
    symptom: str
    suspects: Sequence[Premise]
    """The premises that could explain it, the most general first."""
    followers: list["Fault"] = field(default_factory=list)
    """Other wrong answers that are put down to this one."""
    own_rule: str = ""
    """The rule that it would be blamed on, had it not joined the finding of another."""

    @property
    def is_decision(self) -> bool:
        """Whether the program is wrong about what is legal, rather than about what follows."""
        return self.symptom.startswith((REFUSES, "accepts"))

    @property
    def is_trouble(self) -> bool:
        """Whether the program gave no usable answer."""
        return bool(self.outcome.seen.reply.trouble)


def fault_of(judge: Judge, outcome: Outcome) -> Fault:
    """The symptom of a wrong answer, and its suspects."""
    question, reply = outcome.seen.question, outcome.seen.reply
    trace = trace_of(judge, question, outcome.steps)
    if reply.trouble:
        return Fault(outcome, trace, reply.trouble, [each for each in trace.premises if each.case != COULD_BE])
    if question.op == "deal":
        return Fault(outcome, trace, "wrong-deal", [Premise(outcome.wrong[0].rule)])
    if question.op in ("score", "winners") or trace.kind == "stuck":
        return Fault(outcome, trace, _value_symptom(judge, outcome), trace.premises)
    if compare.NOT_SHUFFLED in outcome.wrong:
        rules, codes = judge.game.book.rules, set(judge.conformance.chance_codes)
        shuffling = [each for each in outcome.steps[-1].ruling.steps if codes.intersection(rules[each].refusals)]
        return Fault(outcome, trace, "not-shuffled", [Premise(shuffling[0])])
    if question.op == "play" and (symptom := _result_symptom(judge, outcome)):
        return Fault(outcome, trace, symptom, _effects(judge, trace, outcome))
    if not trace.code:
        premises = trace.premises[:1] if trace.step and trace.step.ruling.plays else trace.premises
        # The later steps of a move only follow from it, so they are the least likely reasons to refuse it.
        later = trace.step.ruling.steps[1:] if trace.step else ()
        suspects = [each for each in premises if each.case != COULD_BE]
        suspects.sort(key=lambda each: (each.rule != trace.rule, each.rule in later))
        return Fault(outcome, trace, REFUSES, suspects)
    deciding = (trace.rule, *judge.game.book.rules[trace.rule].rests_on)
    applied = trace.step.ruling.steps if trace.step else ()
    suspects = [
        each
        for each in trace.premises
        if (each.rule in deciding and each.case != COULD_BE) or (each.rule in applied and each.is_special)
    ]
    return Fault(outcome, trace, f"accepts-{trace.code}", suspects)


def _value_symptom(judge: Judge, outcome: Outcome) -> str:
    question, wrong = outcome.seen.question, outcome.wrong[0]
    if not question.rounds:
        return f"wrong-{wrong.place.name}"
    if matches.tied_leaders(judge.rules, question.rounds):
        return "wrong-tie"
    return "wrong-winners" if wrong.expected and wrong.got else "wrong-end"


def _result_symptom(judge: Judge, outcome: Outcome) -> str | None:
    """What is wrong with the result of a move. It is `None` if the program misjudged whether the move is legal."""
    step, names = outcome.steps[-1], wrong_places(outcome)
    if all(name.startswith("ruling") for name in names):
        rulings = outcome.seen.reply.rulings or [{}]
        return None if rulings[-1].get("legal", step.ruling.legal) is not step.ruling.legal else "wrong-ruling"
    if PLAYERS.name in names or len(outcome.expected) == 1:
        return WRONG_RESULT
    was_made = _was_made(judge, step, outcome)
    if was_made and not step.ruling.legal:
        return None
    if lost_cards(judge, outcome):
        return WRONG_CARDS
    if step.ruling.legal:
        return WRONG_RESULT if was_made else None
    return WRONG_RESULT


def _was_made(judge: Judge, step: AnyStep, outcome: Outcome) -> bool:
    reply = outcome.seen.reply
    said = judge.conformance.was_made(step, reply.contents)
    return bool(judge.compare(step.before, reply)[1]) if said is None else said


def lost_cards(judge: Judge, outcome: Outcome) -> str:
    """The cards that a program's position lacks or has twice, in words."""
    reply, places = outcome.seen.reply, places_of(judge.game)
    if reply.trouble or outcome.seen.question.op != "play" or len(outcome.expected) == 1 or not places.are_unique:
        return ""
    step, contents = outcome.steps[-1], judge.reduced(reply.contents)
    after, before = (judge.compare(each, reply)[0] for each in (step.ruling.position, step.before))
    got, right, held = (pieces_in(places, each) for each in (contents, after, before))
    if got == right:
        # A card that lands as another player's is lost to its owner.
        ours, theirs = (_owned(places.shared, each) for each in (after, contents))
        is_only_owner = wrong_places(outcome) == {places.shared} and _faces(ours) == _faces(theirs)
        return imbalance(ours, theirs) if is_only_owner else ""
    # Where a part of the position is left out, a move that goes wrong can seem to change what there is.
    return imbalance(right, got) if got != held and right == held else ""


def _owned(shared: str, contents: Contents) -> Counter[str]:
    piles = (pile for pile in contents.get(Place(shared), ()) if isinstance(pile, tuple))
    return Counter(card for pile in piles for card in pile if card and "@" in card)


def _faces(cards: Counter[str]) -> list[str]:
    return sorted(card.partition("@")[0] for card in cards.elements())


def _effects(judge: Judge, trace: Trace, outcome: Outcome) -> list[Premise]:
    """The premises whose rules change the most of the wrong places, and then the special cases of the other rules.

    A tie goes to the move's own rule, and then to the one that changes the fewest other places.
    """
    book, wrong = judge.game.book, wrong_places(outcome)
    premises = trace.premises
    if trace.step and trace.step.ruling.plays:
        # What goes wrong with its cards one at a time is found there. The rest is the fault of the race.
        return [Premise(trace.rule)]
    if trace.code and trace.step:
        # A refusal changes nothing by itself, so what follows it is at fault.
        applied = trace.step.ruling.steps[1:]
        premises = tuple(each for each in premises if each.rule in applied or each.case == COULD_BE)
    # Whether the round ends decides what else happens.
    wrong = wrong & {OVER.name} or wrong
    scores = {each: len(wrong.intersection(book.rules[each.rule].changes)) for each in premises}
    if not any(scores.values()):
        return [Premise(trace.rule)]
    best = [each for each in premises if scores[each] == max(scores.values())]
    best.sort(key=lambda each: (each.rule != trace.rule, len(book.rules[each.rule].changes)))
    if len(outcome.seen.question.moves) > 1:
        # The same move is right when its position is loaded, so no special case of that position is the reason.
        return best
    return [*best, *(each for each in premises if each.is_special and not book.rules[each.rule].changes)]


def wrong_places(outcome: Outcome) -> set[str]:
    """The names of the places that are wrong, at whatever seat."""
    return {each.place.name for each in outcome.wrong}


def count_passes(traces: Iterable[Trace]) -> Passes:
    """Count the premises of some answers, by population."""
    return Counter((trace.population, premise) for trace in traces for premise in trace.premises)


def complaint(fault: Fault) -> str | None:
    """A cause that spans rules: what a program said as it failed to answer, without the cards and numbers in it."""
    reply = fault.outcome.seen.reply
    if len(fault.outcome.seen.question.moves) > 1:
        return "it goes wrong only after earlier moves"
    if not reply.trouble:
        step = fault.trace.step
        return "its cards go wrong only in a race" if step and step.ruling.plays else None
    return re.sub(r"\w*\d\w*|\b[SHDC][AJQK]\b|\[.*", "", f"{reply.what} {reply.log[-300:]}")


def passing(passes: Passes, faults: Sequence[Fault], premise: Premise) -> int:
    """How many right answers like these faults had a premise."""
    return sum(passes[population, premise] for population in {fault.trace.population for fault in faults})


def passing_anywhere(passes: Passes, premise: Premise) -> int:
    """How many right answers of any kind had a premise."""
    return sum(count for (_, each), count in passes.items() if each == premise)


def ochiai(wrong: int, right: int) -> float:
    """Ochiai's measure of a premise: high if many wrong answers have it, and few right ones."""
    return wrong / sqrt(wrong + right) if wrong else 0


def culprit(passes: Passes, faults: Sequence[Fault]) -> Premise:
    """The premise that most of the faults have and the fewest right answers do."""
    # What goes wrong in a player's own move also shows in races and stalemates, so those say less about it.
    faults = [each for each in faults if not each.trace.is_of_the_table] or faults
    failing = Counter(premise for fault in faults for premise in fault.suspects)
    # A few faults can share any special case by chance, but hardly one that is never right.
    telling = [
        each
        for each in failing
        if failing[each] >= ENOUGH_FOR_A_CASE
        or each == faults[0].suspects[0]
        or not each.is_special
        or (failing[each] > 1 and not passing(passes, faults, each))
    ]
    scores = {each: ochiai(failing[each], passing(passes, faults, each)) for each in telling}
    return _best(passes, faults, scores)


def _best(passes: Passes, faults: Sequence[Fault], scores: Mapping[Premise, float]) -> Premise:
    """A tie among the premises of a refusal goes to the one that the other kinds of move bear out least."""
    rule = faults[0].trace.population[1]
    alike = [(premise, count) for ((_, other), premise), count in passes.items() if rule and other == rule]
    return max(scores, key=lambda each: (scores[each], -sum(count for premise, count in alike if premise == each)))


def culprits(passes: Passes, faults: Sequence[Fault]) -> Iterator[tuple[Premise, list[Fault]]]:
    """Premises that between them explain all the faults of one population, each with its own."""
    certain = {
        premise
        for premise in {each for fault in faults for each in fault.suspects}
        if not passing(passes, faults, premise)
    }
    # Premises that never come with a right answer are the best explanation, if they leave no fault over.
    counts = Counter(each for fault in faults for each in fault.suspects if each in certain)
    certain = {each for each in certain if counts[each] >= _ENOUGH_TO_BE_CERTAIN}
    is_covered = all(certain.intersection(fault.suspects) for fault in faults)
    while faults:
        counts = Counter(each for fault in faults for each in fault.suspects if each in certain)
        best = _best(passes, faults, counts) if is_covered else culprit(passes, faults)
        yield best, [fault for fault in faults if best in fault.suspects]
        faults = [fault for fault in faults if best not in fault.suspects]


def clusters(judge: Judge, faults: Sequence[Fault], passes: Passes) -> Iterator[tuple[Premise, list[Fault]]]:
    """Faults with the same culprit. Decisions come before results, and plain kinds of question before the others."""
    groups: defaultdict[Hashable, list[Fault]] = defaultdict(list)
    kinds = ["fits", *judge.game.wire.move_shapes]
    order = {kind: index for index, kind in enumerate(kinds)}
    for fault in sorted(faults, key=lambda each: (not each.is_decision, order.get(each.trace.kind, len(kinds)))):
        groups[complaint(fault) or (fault.trace.population, fault.is_decision)].append(fault)
    for key, group in groups.items():
        if isinstance(key, str):
            best = culprit(passes, group)
            own = [fault for fault in group if best in fault.suspects]
            own[0].followers += [fault for fault in group if best not in fault.suspects]
            yield best, own
        else:
            yield from culprits(passes, group)


def changed_nothing(judge: Judge, outcome: Outcome) -> bool:
    """Whether a program answered a move with the position as it was."""
    return bool(outcome.seen.question.moves) and not judge.compare(outcome.steps[-1].before, outcome.seen.reply)[1]
