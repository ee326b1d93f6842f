"""Ligretto's own steps of shrinking. They keep what a question is about, and make the cards around it ordinary."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, dropwhile
from typing import TypeAlias

from ligretto_spec.spec.core.cards import Card, Cards, owned
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.moves import Build, Move, Play, Race
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.questions import Miss, Question, playing

_Pattern: TypeAlias = Sequence[Card | None]
"""A pile in which `None` stands for any card."""


def plainer(rules: Rules, question: Question) -> Iterator[Question]:
    """The same move on a lower pile, from the first slot or without its times, and each seat with ordinary cards."""
    position, moves = question.position, question.moves
    if len(moves) == 1:
        yield from _plainer_moves(rules, position, moves[0])
    for seat in range(len(position.players)):
        for player in _tidied(rules, position, seat, _cards_that_matter(position, seat, moves)):
            yield replace(question, position=position.with_player(seat, player))


def _plays(move: Move) -> Sequence[Play]:
    return move.plays if isinstance(move, Race) else (move,) if isinstance(move, Play) else ()


def _plainer_moves(rules: Rules, position: Position, move: Move) -> Iterator[Question]:
    plays = _plays(move)
    if isinstance(move, Race):
        yield playing(position, Race(plays=tuple(replace(play, at=None) for play in plays)))
    if len(position.centre) == 1 and plays and all(play.onto == position.centre[0][-1] for play in plays):
        for height in range(min(2, len(position.centre[0]))):
            with suppress(Miss):
                lower, lowered = _lowered(rules, position, plays, height)
                yield playing(lower, Race(plays=lowered) if isinstance(move, Race) else lowered[0])
    for play in plays:
        if first := position.players[play.player].row[0][-1:]:
            yield playing(_exchanged(position, play.player, play.card, *first), move)


def _lowered(rules: Rules, position: Position, plays: Sequence[Play], height: int) -> tuple[Position, tuple[Play, ...]]:
    """The only pile cut down to a height, and each card that is aimed at it as much lower."""
    (pile,), lowered = position.centre, []
    for card in pile[height:]:
        player = position.players[card.owner]
        position = position.with_player(card.owner, replace(player, hand=(card.card, *player.hand)))
    for play in plays:
        if (number := rules.deck.number[play.card] - len(pile) + height) < 1:
            raise Miss
        lower = whole_pile(rules.deck, play.card.suit)[number - 1]
        if owned(lower, play.player) in pile[:height]:
            raise Miss
        position = _exchanged(position, play.player, play.card, lower)
        lowered.append(replace(play, card=lower, onto=pile[height - 1] if height else None))
    return replace(position, centre=(pile[:height],) if height else ()), tuple(lowered)


def _exchanged(position: Position, seat: int, card: Card, other: Card) -> Position:
    player = position.players[seat]

    def swapped(pile: Cards) -> Cards:
        return tuple({card: other, other: card}.get(each, each) for each in pile)

    stack, hand, discard, *row = map(swapped, _piles(player))
    return position.with_player(seat, replace(player, stack=stack, hand=hand, discard=discard, row=tuple(row)))


def _piles(player: Player) -> tuple[Cards, ...]:
    return player.stack, player.hand, player.discard, *player.row


def _cards_that_matter(position: Position, seat: int, moves: Iterable[Move]) -> set[Card]:
    """Those that a seat's moves name, with the piles that it builds on."""
    cards = {play.card for move in moves for play in _plays(move) if play.player == seat}
    for move in moves:
        if isinstance(move, Build) and move.player == seat:
            cards.update([move.card], *position.players[seat].row[move.slot : move.slot + 1])
    return cards


def _tidied(rules: Rules, position: Position, seat: int, kept: Collection[Card]) -> Iterator[Player]:
    """The seat as it might be dealt; then the same with its own size of stack; then with all its own sizes."""
    player, wanted = position.players[seat], openings(rules.deck, position.centre)

    def any_cards(pile: Cards) -> _Pattern:
        return [card if card in kept else None for card in pile]

    def from_the_lowest_kept(pile: Cards) -> _Pattern:
        return list(dropwhile(lambda card: card is None, any_cards(pile)))

    stack, hand, discard = map(from_the_lowest_kept, (player.stack, player.hand, player.discard))
    full_stack = [*[None] * (rules.layout.stack - len(stack)), *stack]
    flat_row = [pile if any(any_cards(pile)) else [None] for pile in player.row]
    same_row = [pile if len(pile) > 1 else any_cards(pile) for pile in player.row]
    for patterns in (
        (full_stack, hand, discard, *flat_row),
        (any_cards(player.stack), hand, discard, *flat_row),
        (any_cards(player.stack), any_cards(player.hand), any_cards(player.discard), *same_row),
    ):
        unplaced = set(chain(*_piles(player))).difference(*patterns)
        free = [card for card in rules.deck.cards if card in unplaced]
        # The last cards are laid first, where they show: high ones that fit nowhere.
        free.sort(key=lambda card: (card not in wanted, rules.deck.number[card]))
        if sum(card is None for card in chain(*patterns)) <= len(free):
            yield _filled(player, patterns, free)


def _filled(player: Player, patterns: Sequence[_Pattern], free: list[Card]) -> Player:
    """The cards that no pattern needs go under the hand."""

    def fill(pattern: _Pattern) -> Cards:
        return tuple([card or free.pop() for card in reversed(pattern)][::-1])

    row = tuple(map(fill, patterns[3:]))
    stack, discard, hand = fill(patterns[0]), fill(patterns[2]), fill(patterns[1])
    return replace(player, stack=stack, row=row, hand=(*free, *hand), discard=discard)
