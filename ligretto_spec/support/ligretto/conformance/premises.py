"""Which rules have a say in a step of Ligretto."""

from collections.abc import Iterator, Sequence

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.ligretto.centre import openings, pile_with
from ligretto_spec.spec.ligretto.moves import Build, Flip, Move, Play, Race, Refill, Remedy
from ligretto_spec.spec.ligretto.position import Centre
from ligretto_spec.spec.ligretto.referee import legal_moves
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.stalemate import is_stuck
from ligretto_spec.support.conformance import COULD_BE, Premise
from ligretto_spec.support.contents import Contents
from ligretto_spec.support.places import Place

from .habits import CENTRE, LigrettoStep, source_of

_ONE_BOX = 4


def premises(step: LigrettoStep) -> Iterator[Premise]:
    """The special cases that a step is, and the effects that a program might wrongly let follow it."""
    move, before = step.move, step.before
    if before.over:
        return
    if isinstance(move, Play):
        yield from _of_a_play(step, move)
    elif isinstance(move, Build):
        yield from _of_a_build(step, move)
    elif isinstance(move, Flip) and step.ruling.legal:
        yield from _of_a_flip(step, move)
    elif isinstance(move, Remedy):
        yield from (Premise("stalemate.dead", COULD_BE), Premise("stalemate.remedy", COULD_BE))
        if step.ruling.legal and not is_stuck(step.rules, before):
            yield from (Premise("stalemate.when", "by agreement"), Premise("stalemate.dead", "by agreement"))
        if step.rules.building.draws_on():
            yield Premise("stalemate.building")
            if any(isinstance(each, Build) for seat in range(len(before.players)) for each in _moves(step, seat)):
                yield Premise("stalemate.building", "a card can be built")
    if isinstance(move, Play | Build | Refill):
        yield Premise("end.call", COULD_BE)
    if step.ruling.legal and not isinstance(move, Race | Remedy):
        yield Premise("play.no-turns", "another seat" if move.player else "first seat")
        if len(before.players) > _ONE_BOX:
            yield Premise("deck.players", "large table")


def _of_a_play(step: LigrettoStep, play: Play) -> Iterator[Premise]:
    player, centre = step.before.players[play.player], step.before.centre
    source, pile = source_of(player, play.card)
    if source == "row" and len(pile) > 1:
        yield Premise("row.top-only", "row pile")
    if not step.ruling.legal:
        yield Premise("misplay.penalty", COULD_BE)
    if step.ruling.code in ("not-available", "not-from-stack"):
        return
    yield Premise("play.sources")
    yield Premise("play.from-stack" if source == "stack" else "play.sources", source)
    number = step.rules.deck.number
    if source == "stack" and number[play.card] in (1, step.rules.deck.ranks):
        yield Premise("play.from-stack", f"a {number[play.card]}")
    if source == "row":
        yield Premise("row.refill", COULD_BE)
        if player.row.index(pile):
            yield Premise("play.sources", "later slot")
    index = pile_with(centre, play.onto) if play.onto else None
    if play.onto and _has_twin(centre, index, play.onto.card):
        yield Premise("centre.shared", "twin piles")
    if not step.ruling.legal:
        yield from _of_a_refused_play(step, play, index)
        return
    if () in step.ruling.position.players[play.player].row:
        yield Premise("row.refill", "a gap stays")
    if index is None:
        yield from fit_premises(step.rules, play.card, None)
        unfinished = sum(len(each) < step.rules.deck.ranks for each in centre)
        yield from (Premise("centre.opens-with-one", f"{count} piles or more") for count in range(4, unfinished + 1, 4))
        return
    yield from fit_premises(step.rules, play.card, centre[index][-1].card)
    yield Premise("centre.shared", "own card" if centre[index][-1].owner == play.player else "another's card")
    if centre[index][-1] != play.onto:
        yield Premise("collision.too-late", "covered")


def _has_twin(centre: Centre, index: int | None, seen: Card) -> bool:
    """Whether another pile's top looks like the card that the player saw, or like the one that now covers it."""
    faces = {seen} if index is None else {seen, centre[index][-1].card}
    return any(pile[-1].card in faces for other, pile in enumerate(centre) if other != index)


def _of_a_refused_play(step: LigrettoStep, play: Play, index: int | None) -> Iterator[Premise]:
    deck, centre = step.rules.deck, step.before.centre
    if index is not None and deck.number[centre[index][-1].card] == deck.ranks - 1:
        yield Premise("centre.complete", "last card")
    if step.ruling.code == "too-late" and play.onto:
        yield Premise("collision.too-late", COULD_BE)
        yield from (each for each in fit_premises(step.rules, play.card, play.onto.card) if each.is_special)
    if "misplay.penalty" in step.ruling.steps and any(openings(deck, centre).get(play.card, ())):
        yield Premise("misplay.penalty", "fits another pile")


def fit_premises(rules: Rules, card: str, top: str | None) -> Iterator[Premise]:
    """The rule by which a card goes on a top, and the special cases that it is."""
    number = rules.deck.number[Card(card)]
    yield Premise("centre.ascending" if top else "centre.opens-with-one")
    if top and number == rules.deck.ranks:
        yield Premise("centre.complete", "last card")
    if top:
        yield Premise("deck.order", "second card" if number == 2 and rules.deck.order == "down" else "")


def _of_a_build(step: LigrettoStep, build: Build) -> Iterator[Premise]:
    player, number = step.before.players[build.player], step.rules.deck.number
    source, pile = source_of(player, build.card)
    if source == "row":
        yield Premise("row.refill", COULD_BE)
    if not step.ruling.legal:
        return
    yield Premise("build.sources", source)
    if target := player.row[build.slot]:
        yield Premise("build.colour", "".join(sorted(build.card.suit + target[-1].suit)))
        if number[build.card] == 1 or number[target[-1]] in (step.rules.deck.ranks, number[build.card] + 2):
            yield Premise("build.descending", "edge")
        if len(target) > 1:
            yield Premise("build.descending" if len(target) == 2 else "build.allowed", "long pile")
            yield Premise("build.descending", "pile")
    if source == "row" and pile[-1] != build.card:
        yield Premise("build.run", "whole pile" if pile[0] == build.card else "part of a pile")


def _of_a_flip(step: LigrettoStep, flip: Flip) -> Iterator[Premise]:
    if not step.ruling.position.players[flip.player].hand:
        yield Premise("hand.short", "hand runs out")
        yield Premise("hand.recycle", "hand runs out")
    if not step.rules.flip.waits() and any(isinstance(move, Play) for move in _moves(step, flip.player)):
        yield Premise("play.optional", "a card fits")


def _moves(step: LigrettoStep, seat: int) -> Sequence[Move]:
    return legal_moves(step.rules, step.before, seat)


def was_made(step: LigrettoStep, got: Contents) -> bool | None:
    """Whether the card reached the centre or its slot. A penalty changes the position too."""
    move = step.move
    if isinstance(move, Build):
        slots = (
            row[move.slot : move.slot + 1]
            for row in (step.before.players[move.player].row, got[Place("row", move.player)])
        )
        before, after = (any(move.card in pile for pile in each) for each in slots)
        return after and not before
    if not isinstance(move, Play):
        return None
    own = [pile for name in ("stack", "hand", "discard") for pile in [got[Place(name, move.player)]]]
    has_left = not any(move.card in pile for pile in (*own, *got[Place("row", move.player)]))
    lying = sum(card.card == move.card for pile in step.before.centre for card in pile)
    landed = sum(card.partition("@")[0] == move.card for pile in got[CENTRE] for card in pile) > lying
    # A program that sets finished piles aside shows only that the card has gone.
    return landed or (has_left and len(got[CENTRE]) < len(step.before.centre)) or _has_grown(step, got)


def _has_grown(step: LigrettoStep, got: Contents) -> bool:
    return sum(map(len, got[CENTRE])) > sum(map(len, step.before.centre))


def source(step: LigrettoStep) -> str:
    """Where the card of a move lies."""
    move = step.move
    return source_of(step.before.players[move.player], move.card)[0] if isinstance(move, Play | Build) else move.do
