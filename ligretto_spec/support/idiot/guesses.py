"""Guesses at `effects`. A refusal rests on two or three ranks at once, so changing one at a time may never show it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.idiot.moves import Play
from ligretto_spec.spec.idiot.pack import RANK, VALUE, pack_card
from ligretto_spec.spec.idiot.pile import effective_top, misfit
from ligretto_spec.spec.idiot.policies import EFFECTS, Effects
from ligretto_spec.spec.idiot.referee import judge
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.conformance import Sample
from ligretto_spec.support.places import Place

_MOST_REFUSALS = 6


def guesses(rules: Rules, option: str, samples: Sequence[Sample]) -> Iterator[Effects]:
    """Effects that refuse what a program does and these rules do not: a few such cards singly, and then all."""
    if option != "effects":
        return
    refusals = list(_refusals(rules, samples))
    for card, pile in refusals[:_MOST_REFUSALS]:
        yield from _refusing(rules.effects, card, pile)
        yield from _refusing(_with_effect(rules.effects, pile[-1], "see_through"), card, pile)
    effects = rules.effects
    for card, pile in refusals:
        if not misfit(effects, card, pile):
            effects = next(_refusing(effects, card, pile), effects)
    yield effects


def _refusals(rules: Rules, samples: Sequence[Sample]) -> Iterator[tuple[Card, Cards]]:
    for question, got in samples:
        if question.op == "fits" and question.top and got[Place("fits")] is False:
            card, pile = pack_card(question.card), (pack_card(question.top),)
            if not misfit(rules.effects, card, pile):
                yield card, pile
        elif len(question.moves) == 1 and isinstance(move := question.moves[0], Play):
            before = question.position
            if before.pile and got.get(Place("pile")) == before.pile and judge(rules, before, move).legal:
                yield move.cards[0], before.pile


def _refusing(effects: Effects, card: Card, pile: Cards) -> Iterator[Effects]:
    top = effective_top(effects, pile)
    if top is None or RANK[top] == RANK[card]:
        return
    if effects.of(card) in ("reset", "see-through"):
        effects = _with_effect(effects, card, None)
    if VALUE[card] > VALUE[top]:
        yield _with_effect(effects, top, "lower")
    else:
        yield effects if effects.of(top) == "skip" else _with_effect(effects, top, None)


def _with_effect(effects: Effects, card: Card, effect: str | None) -> Effects:
    """The effects with a card's rank in one list only, or in none."""
    lists = {name: tuple(rank for rank in getattr(effects, name) if rank != RANK[card]) for name in EFFECTS}
    if effect:
        lists[effect] += (RANK[card],)
    return replace(effects, **lists)  # type: ignore[arg-type]
