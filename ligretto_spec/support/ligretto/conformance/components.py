"""The simple questions on which a hard one rests."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, permutations

from ligretto_spec.spec.core.cards import Card, Cards, replaced
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.referee import judge, legal_moves
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.stalemate import is_stuck
from ligretto_spec.support.ligretto.game import GAME
from ligretto_spec.support.questions import Question, playing, steps_of

from .habits import LigrettoStep, plays_in

_MOST_POSITIONS_SEARCHED = 3000
_MOST_POSITIONS_TRIED = 150
_MOST_ORDERS = 9


def components(step: LigrettoStep) -> Iterator[Question]:
    """A race or a late card rests on its cards' own plays; a stalemate or a barred flip, on every move in reach."""
    move, before = step.move, step.before
    if isinstance(move, Race):
        plays = [replace(play, at=None) for play in move.plays]
        earlier = [*permutations(plays, 1), *permutations(plays, 2)][:_MOST_ORDERS]
        for made in ((), *earlier):
            position = steps_of(GAME, step.rules, before, made)[-1].ruling.position if made else before
            for play in (play for play in plays if play not in made):
                yield playing(position, play)
                yield from _on_each_pile(position, play.player, play.card)
    elif any(play.onto and play.onto not in [pile[-1] for pile in before.centre] for play in plays_in(move)):
        if isinstance(move, Play) and move.onto:
            yield from _on_each_pile(before, move.player, move.card)
            yield Question("fits", card=move.card, top=move.onto.card)
    elif isinstance(move, Remedy):
        yield from _of_a_stalemate(step)
    elif isinstance(move, Flip | Recycle) and step.rules.flip.waits():
        yield from _tries(step.rules, before, move.player, _near(before.players[move.player]))


def _on_each_pile(position: Position, seat: int, card: Card) -> Iterator[Question]:
    for top in (*(pile[-1] for pile in position.centre), None):
        yield playing(position, Play(player=seat, card=card, onto=top))


def _of_a_stalemate(step: LigrettoStep) -> Iterator[Question]:
    """A program that misses an open move goes wrong on the way to it. One that sees a false one may do so anywhere."""
    rules, before = step.rules, step.before
    if not is_stuck(rules, before):
        yield from (playing(each.before, each.move) for each in steps_of(GAME, rules, before, way_on(rules, before)))
        return
    for search in (_in_reach, _brought_up):
        for seat in range(len(before.players)):
            yield from search(rules, before, seat)


def _in_reach(rules: Rules, start: Position, seat: int) -> Iterator[Question]:
    """Each move of a seat in each position that it can reach, with the cards that show or are next to one that does."""
    yield from (playing(start, move) for move in (Call(player=seat), *_refills(start.players[seat], seat)))
    waiting, seen, tried = deque([start]), {start.players[seat]}, set[object]()
    while waiting and len(seen) < _MOST_POSITIONS_TRIED:
        player = (position := waiting.popleft()).players[seat]
        cards = [card for card in _near(player) if (card, card in player.discard[-1:], player.row) not in tried]
        tried.update((card, card in player.discard[-1:], player.row) for card in cards)
        yield from _tries(rules, position, seat, cards)
        moves: list[Move] = [Flip(player=seat), Recycle(player=seat, hand=player.discard[::2] + player.discard[1::2])]
        yield from (playing(position, move) for move in moves)
        for move in (*moves, *(each for each in legal_moves(rules, position, seat) if isinstance(each, Build))):
            if (after := judge(rules, position, move).position).players[seat] not in seen:
                seen.add(after.players[seat])
                waiting.append(after)


def _near(player: Player) -> list[Card]:
    """The cards that show, and those that a program could take for showing."""
    return [*player.stack[-2:], *chain(*player.row), *player.discard[-3:], *player.hand[-1:]]


def _brought_up(rules: Rules, position: Position, seat: int) -> Iterator[Question]:
    """The plays of each card that a shuffle or a remedy could bring to the top of the discard."""
    player = position.players[seat]
    for card in (*player.hand, *player.discard):
        hand, discard = (tuple(each for each in pile if each != card) for pile in (player.hand, player.discard))
        players = replaced(position.players, seat, replace(player, hand=hand, discard=(*discard, card)))
        yield from _tries(rules, replace(position, players=players), seat, [card])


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
