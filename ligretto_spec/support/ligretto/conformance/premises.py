"""Which rules have a say in a step, and the simple questions on which a hard one rests."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.ligretto.build import movable
from ligretto_spec.spec.ligretto.centre import pile_with
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.referee import judge, legal_moves
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.stalemate import is_stuck
from ligretto_spec.support.conformance import COULD_BE, Premise
from ligretto_spec.support.contents import Contents
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import Question, playing

from .habits import CENTRE, LigrettoStep, plays_in, source_of

_ONE_BOX = 4
_MOST_POSITIONS_SEARCHED = 3000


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
            yield Premise("stalemate.when", "by agreement")
        if step.rules.building.draws_on():
            yield Premise("stalemate.building")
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
    if step.ruling.code in ("not-available", "not-from-stack"):
        return
    yield Premise("play.from-stack" if source == "stack" else "play.sources", source)
    if source == "row":
        yield Premise("row.refill", COULD_BE)
        if player.row.index(pile):
            yield Premise("play.sources", "later slot")
    index = pile_with(centre, play.onto) if play.onto else None
    if not step.ruling.legal:
        return
    if index is None:
        yield from fit_premises(step.rules, play.card, None)
        return
    yield from fit_premises(step.rules, play.card, centre[index][-1].card)
    yield Premise("centre.shared", "own card" if centre[index][-1].owner == play.player else "another's card")
    if sum(other[-1].card == centre[index][-1].card for other in centre) > 1:
        yield Premise("centre.shared", "twin piles")
    if centre[index][-1] != play.onto:
        yield Premise("collision.too-late", "covered")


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


def components(step: LigrettoStep) -> Iterator[Question]:
    """A race or a late card rests on its cards' own plays; a stalemate or a barred flip, on every move in reach."""
    move, before = step.move, step.before
    if isinstance(move, Race):
        position = before
        for play in move.plays:
            yield from _on_each_pile(before, play.player, play.card)
            yield from _on_each_pile(position, play.player, play.card)
            yield playing(position, replace(play, at=None))
            position = judge(step.rules, position, play).position
    elif any(play.onto and play.onto not in [pile[-1] for pile in before.centre] for play in plays_in(move)):
        yield from _on_each_pile(before, move.player, move.card) if isinstance(move, Play) else ()
    elif isinstance(move, Remedy):
        for seat in range(len(before.players)):
            yield from _in_reach(step.rules, before, seat)
    elif isinstance(move, Flip | Recycle) and step.rules.flip.waits():
        yield from _tries(step.rules, before, move.player, list(movable(step.rules, before.players[move.player])))


def _on_each_pile(position: Position, seat: int, card: Card) -> Iterator[Question]:
    for top in (*(pile[-1] for pile in position.centre), None):
        yield playing(position, Play(player=seat, card=card, onto=top))


def _in_reach(rules: Rules, start: Position, seat: int) -> Iterator[Question]:
    """The flips of a seat's way through its hand, and each card that shows, or is next to one that does."""
    player = start.players[seat]
    yield from (playing(start, move) for move in (Call(player=seat), *_refills(player, seat)))
    yield from _tries(rules, start, seat, [*player.stack[-2:], *(card for pile in player.row for card in pile)])
    position, seen = start, set[Player]()
    while (player := position.players[seat]) not in seen:
        seen.add(player)
        yield from _tries(rules, position, seat, [*player.discard[-3:], *player.hand[-1:]])
        moves = (Flip(player=seat), Recycle(player=seat, hand=player.discard[::2] + player.discard[1::2]))
        yield from (playing(position, move) for move in moves)
        position = judge(rules, position, moves[0] if player.hand else moves[1]).position
        if len(seen) > len(rules.deck.cards):
            return


def _refills(player: Player, seat: int) -> list[Refill]:
    return [Refill(player=seat, slot=slot) for slot, pile in enumerate(player.row) if not pile]


def _tries(rules: Rules, position: Position, seat: int, cards: Sequence[Card]) -> Iterator[Question]:
    """Each card to each pile and slot that takes it, or has its colour or nearly the right number."""
    number = rules.deck.number
    for card in cards:
        for top in (None, *(pile[-1] for pile in position.centre)):
            if top is None or top.card.suit == card.suit or number[top.card] + 1 == number[card]:
                yield playing(position, Play(player=seat, card=card, onto=top))
        for slot, pile in enumerate(position.players[seat].row if rules.building.draws_on() else ()):
            if not pile or abs(number[pile[-1]] - number[card]) <= 2:
                yield playing(position, Build(player=seat, card=card, slot=slot))


def way_on(rules: Rules, start: Position) -> Sequence[Move]:
    """The fewest moves that lead to a card in the centre, a refill, a call or a build from the stack or the discard."""
    waiting = deque[tuple[Position, int, tuple[Move, ...]]]((start, seat, ()) for seat in range(len(start.players)))
    seen = set[tuple[int, Player]]()
    while waiting and len(seen) < _MOST_POSITIONS_SEARCHED:
        position, seat, path = waiting.popleft()
        for move in _with_each_shuffle(rules, position.players[seat], legal_moves(rules, position, seat)):
            after = judge(rules, position, move).position
            if isinstance(move, Play | Refill | Call) or _in_row(after, seat) > _in_row(start, seat):
                return (*path, move)
            if (key := (seat, after.players[seat])) not in seen:
                seen.add(key)
                waiting.append((after, seat, (*path, move)))
    return ()


def _with_each_shuffle(rules: Rules, player: Player, moves: Sequence[Move]) -> Iterator[Move]:
    """Of a shuffle's orders, the rotations are enough: they bring each card to each place."""
    for move in moves:
        if isinstance(move, Recycle) and rules.recycle.shuffles:
            cards: Cards = tuple(sorted(player.discard))
            yield from (replace(move, hand=cards[by:] + cards[:by]) for by in range(len(cards)))
        else:
            yield move


def _in_row(position: Position, seat: int) -> int:
    return sum(map(len, position.players[seat].row))
