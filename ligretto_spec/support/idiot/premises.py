"""Which rules have a say in a step of Idiot."""

from collections.abc import Iterator
from typing import TypeAlias

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pack import RANK, RANKS, pack_card
from ligretto_spec.spec.idiot.pile import deciding_rule, effective_top, is_wild, misfit, series_ladder
from ligretto_spec.spec.idiot.policies import Effects
from ligretto_spec.spec.idiot.position import Position, in_play, is_blind
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.conformance import COULD_BE, Premise
from ligretto_spec.support.questions import Step

IdiotStep: TypeAlias = Step[Rules, Position, Move]
_COURT = ("J", "Q", "K", "A")


def has_series(rules: Rules) -> bool:
    """Whether any card continues any series."""
    rungs = len(series_ladder(rules.effects))
    return any(rules.series.climbs(rise) for rise in range(1 - rungs, rungs))


def fit_premises(rules: Rules, card_name: str, top_name: str | None) -> Iterator[Premise]:
    """The rule by which a card goes on a top, and the special cases that it is."""
    return _of_a_card(rules.effects, pack_card(card_name), (pack_card(top_name),) if top_name else ())


def _of_a_card(effects: Effects, card: Card, pile: Cards) -> Iterator[Premise]:
    top = effective_top(effects, pile)
    ours, theirs = effects.of(card), top and effects.of(top)
    rule = deciding_rule(effects, card, top)
    yield Premise(rule)
    if ours:
        yield Premise(f"special.{ours}", "is laid")
    if theirs:
        yield from (Premise(f"special.{theirs}", "is the top"), Premise(f"special.{theirs}", f"is under {ours}"))
    if pile and top != pile[-1]:
        yield Premise("special.see-through", "is the top")
        if pile[-2:-1] not in ((), (top,)):
            yield Premise("special.see-through", "lies on another")
    if top and theirs not in ("reset", "burn") and not is_wild(effects, card, top):
        if card.rank == top.rank:
            yield Premise(rule, "equal")
        elif RANK[card] in _COURT or RANK[top] in _COURT:
            yield Premise("deck.ranks", "court card")


def premises(step: IdiotStep) -> Iterator[Premise]:
    """The special cases that a step is, and the effects that a program might wrongly let follow it."""
    if step.before.over:
        return
    if step.ruling.rule == "turn.order":
        yield from _of_the_timing(step)
        return
    cards = _tried(step.before, step.move)
    if isinstance(step.move, Chance | PickUp):
        yield from _of_being_stuck(step)
    if cards and step.ruling.code in (None, "too-low", "too-high", "not-in-series"):
        yield from _of_fitting(step, cards)
    if step.ruling.legal:
        yield from _of_the_turn(step)
    if step.ruling.legal and cards and cards[0] not in step.ruling.position.players[step.move.player].hand:
        yield from _of_laying(step, cards)


def _tried(position: Position, move: Move) -> Cards:
    """The cards that a move puts on the pile, if they fit."""
    if isinstance(move, Blind | Follow):
        return tuple(filter(None, [position.players[move.player].down[move.slot]]))
    return move.cards if isinstance(move, Play) else position.stock[-1:] if isinstance(move, Chance) else ()


def _of_the_timing(step: IdiotStep) -> Iterator[Premise]:
    move, phase = step.move, step.before.phase
    if isinstance(move, Swap) or phase == "swap":
        yield from (
            Premise("setup.swap", "timing"),
            Premise("setup.swap", "has swapped" if move.player < (step.before.turn or 0) else "is to swap"),
        )
    if isinstance(move, Follow):
        yield Premise(_follow_up_rule(step), "timing")
    if phase == "follow" and step.ruling.code == "not-your-turn":
        yield Premise("table.race", "waiting")
    if phase in ("series", "follow") and step.ruling.code == "wrong-phase":
        yield Premise("series.continue" if phase == "series" else "table.follow-up", "timing")


def _follow_up_rule(step: IdiotStep) -> str:
    return "table.follow-up" if step.rules.follow_up.offer(step.before, 0).chaser is None else "table.race"


def _of_being_stuck(step: IdiotStep) -> Iterator[Premise]:
    player, pile = step.before.players[step.move.player], step.before.pile
    # One who must play can only be taken for stuck by misjudging a card that fits.
    fitting = [card for card in in_play(player) if not misfit(step.rules.effects, card, pile)]
    for card in fitting or in_play(player):
        yield from (each for each in _of_a_card(step.rules.effects, card, pile) if each.case)
    if is_blind(player) and step.ruling.legal:
        yield Premise("table.blind", "the pile is taken instead")
    if player.hand and not all(misfit(step.rules.effects, card, pile) for card in player.up):
        yield Premise("table.hand-first", "a face-up card fits")


def _of_fitting(step: IdiotStep, cards: Cards) -> Iterator[Premise]:
    before, effects = step.before, step.rules.effects
    if before.phase == "series":
        if RANK[cards[0]] not in series_ladder(effects):
            yield Premise("series.no-specials", "continues")
        elif before.pile and RANKS.index(RANK[cards[0]]) - RANKS.index(RANK[before.pile[-1]]) > 1:
            yield Premise("series.continue", "ranks are left out")
    elif not isinstance(step.move, Follow):
        yield from _of_a_card(effects, cards[0], before.pile)
        yield from (
            Premise(f"special.{effect}", "is covered") for effect in map(effects.of, before.pile[-2:-1]) if effect
        )
    if isinstance(step.move, Play):
        equal = sum(card.rank == cards[0].rank for card in in_play(before.players[step.move.player]))
        yield Premise("play.same-rank")
        if equal > len(cards):
            yield Premise("play.same-rank", "some kept back")
        if len(cards) > 1:
            yield Premise("play.same-rank" if before.players[step.move.player].hand else "table.face-up", "several")


def _of_the_turn(step: IdiotStep) -> Iterator[Premise]:
    before, seat = step.before, step.move.player
    if before.next_player(seat) != (seat + 1) % len(before.players):
        yield Premise("turn.order", "a seat is skipped")
    if before.chaser is not None:
        yield Premise("table.race", "under way")
    if isinstance(step.move, Chance | Blind) and set(before.pile) & set(step.ruling.position.players[seat].hand):
        yield Premise("stuck.pick-up", "after a miss")
    if isinstance(step.move, Blind | Follow):
        is_miss = _tried(before, step.move)[0] in step.ruling.position.players[seat].hand
        yield Premise("table.blind", "a miss" if is_miss and isinstance(step.move, Blind) else COULD_BE)
    yield from (Premise("turn.order"), Premise("end.idiot", COULD_BE))


def _of_laying(step: IdiotStep, cards: Cards) -> Iterator[Premise]:
    before, player = step.before, step.ruling.position.players[step.move.player]
    yield Premise("special.four", COULD_BE)
    if (equal := sum(card.rank == cards[0].rank for card in before.pile + cards)) > 1:
        yield Premise("special.four", f"{equal} in the pile")
        if step.rules.effects.four_through and "see-through" in map(step.rules.effects.of, before.pile[-4:]):
            yield Premise("special.four", "counted through")
    if before.stock:
        yield Premise("draw.refill", COULD_BE)
    yield from _of_skipping(step, cards)
    if not (player.hand or player.up):
        yield Premise("end.out", "no cards in play")
    if "end.out" in step.ruling.steps:
        yield Premise("end.idiot", "a seat goes out")
    if not has_series(step.rules):
        yield Premise("series.continue", COULD_BE)
    else:
        from_hand = isinstance(step.move, Play) and before.players[step.move.player].hand
        if not from_hand or RANK[cards[0]] not in series_ladder(step.rules.effects):
            yield Premise("series.no-specials", RANK[cards[0]] if from_hand else step.move.do)
        else:
            yield Premise("series.end" if before.phase == "series" else "series.continue", COULD_BE)


def _of_skipping(step: IdiotStep, cards: Cards) -> Iterator[Premise]:
    if step.rules.effects.of(cards[0]) != "skip":
        yield from [Premise("special.skip", COULD_BE)] if step.rules.effects.skip else []
        return
    yield Premise("special.skip", f"by {step.move.do}")
    if len(cards) > 1:
        yield Premise("special.skip", "several")
    if step.before.out:
        yield Premise("special.skip", "a seat is out")
    for rule in ("special.four", "end.out"):
        if rule in step.ruling.steps:
            yield Premise("special.skip", f"with {rule}")
