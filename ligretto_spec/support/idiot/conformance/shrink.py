"""Plainer questions. What is left when none of them shows a fault is what the fault needs, so blame can rely on it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import SUITS, Card, Cards, replaced
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pack import DEALT, RANK, RANKS, Rank, pack_card
from ligretto_spec.spec.idiot.position import Player, Position, cards_of, holding, in_play, without
from ligretto_spec.spec.idiot.rules import Rules

from ..corners import without_pile
from ..game import unchecked
from ..renaming import renamed, renamed_move
from .asked import about, moves_of, playing

Case: TypeAlias = tuple[Position, Sequence[Move]]
COURT: Sequence[Rank] = ("J", "Q", "K", "A")


def simpler(rules: Rules, request: Data) -> Iterator[Data]:
    """The boldest first."""
    if request["op"] == "fits":
        cards = [pack_card(name) for name in (request["card"], request["top"]) if name]
        yield {**request, "top": None}
        for names in _plainer_ranks(rules, cards):
            yield {
                **request,
                **{key: request[key] and str(names.get(request[key], request[key])) for key in ("card", "top")},
            }
        return
    position = unchecked(request["position"])
    if request["op"] == "play":
        yield from (playing(*case) for case in _simpler_cases(rules, position, moves_of(rules, request)))
    else:
        # A move that stands for the question's seat is renumbered with it.
        seat = [Chance(player=request["player"])] if "player" in request else []
        for table, moves in (*_fewer_seats(position, seat), *_fewer_cards(position, seat)):
            yield about(request["op"], table) | ({"player": moves[0].player} if moves else {})


def _simpler_cases(rules: Rules, position: Position, moves: Sequence[Move]) -> Iterator[Case]:
    if len(moves) == 1 and not position.over:
        yield from _plainer_moves(position, moves[0])
    yield from _fewer_seats(position, moves)
    yield from _fewer_cards(position, moves)
    for names in _plainer_ranks(rules, _in_view(position, moves)):
        yield renamed(position, names), [renamed_move(move, names) for move in moves]


def tried(position: Position, move: Move) -> Cards:
    """The cards that a move puts on the pile, if they fit."""
    match move:
        case Play():
            return move.cards
        case Chance():
            return position.stock[-1:]
        case Blind() | Follow():
            return tuple(filter(None, [position.players[move.player].down[move.slot]]))
        case _:
            return ()


def _plainer_moves(position: Position, move: Move) -> Iterator[Case]:
    """The same cards played from the hand, one at a time, at the start of a turn that is not the player's last."""
    seat, player, cards = move.player, position.players[move.player], tried(position, move)
    fresh = position.with_turn(seat)
    if cards and not set(cards) <= set(player.hand):
        yield _held(fresh, seat, cards), [Play(player=seat, cards=cards)]
    if isinstance(move, Chance | PickUp):
        yield from ((fresh, [Play(player=seat, cards=(card,))]) for card in in_play(player))
    if isinstance(move, PickUp):
        yield _held(fresh, seat, in_play(player)), [PickUp(player=seat)]
    if isinstance(move, Follow):
        yield fresh, [Blind(player=seat, slot=move.slot)]
    if isinstance(move, Play) and len(cards) > 1:
        yield from ((position, [Play(player=seat, cards=some)]) for some in (cards[:1], cards[1:], cards[:-1]))
    yield position.with_turn(position.turn or 0), [move]
    if position.burnt and set(cards_of(player)) <= set(cards):
        spare = (
            replace(player, down=replaced(player.down, player.down.index(None), position.burnt[0]))
            if None in player.down
            else player
        )
        yield _seated(replace(position, burnt=position.burnt[1:]), seat, spare), [move]


def _held(position: Position, seat: int, cards: Cards) -> Position:
    """The table with these cards in a seat's hand, wherever they lay."""
    players = tuple(without(each, cards) for each in position.players)
    stock, pile, burnt = (_less(each, cards) for each in (position.stock, position.pile, position.burnt))
    return _seated(
        replace(position, players=players, stock=stock, pile=pile, burnt=burnt), seat, holding(players[seat], cards)
    )


def _seated(position: Position, seat: int, player: Player) -> Position:
    return replace(position, players=replaced(position.players, seat, player))


def _less(pile: Cards, cards: Iterable[Card]) -> Cards:
    gone = set(cards)
    return tuple(card for card in pile if card not in gone)


def _burnt(position: Position, cards: Cards) -> Position:
    """The table with these cards out of the game."""
    players = tuple(without(each, cards) for each in position.players)
    stock, pile = _less(position.stock, cards), _less(position.pile, cards)
    return replace(position, players=players, stock=stock, pile=pile, burnt=position.burnt + cards)


def _fewer_seats(position: Position, moves: Sequence[Move]) -> Iterator[Case]:
    busy = {position.turn, position.chaser, *(move.player for move in moves)}
    for gone in (seat for seat in reversed(range(len(position.players))) if seat not in busy):
        yield (
            _without_seat(position, gone),
            [replace(move, player=move.player - (move.player > gone)) for move in moves],
        )


def _without_seat(position: Position, gone: int) -> Position:
    def moved(seat: int | None) -> int | None:
        return None if seat is None else seat - (seat > gone)

    cards, swapping = cards_of(position.players[gone]), position.phase == "swap"
    return replace(
        position,
        players=position.players[:gone] + position.players[gone + 1 :],
        stock=cards * swapping + position.stock,
        burnt=cards * (not swapping) + position.burnt,
        turn=moved(position.turn),
        chaser=moved(position.chaser),
        out=tuple(seat - (seat > gone) for seat in position.out if seat != gone),
    )


def _fewer_cards(position: Position, moves: Sequence[Move]) -> Iterator[Case]:
    """Face-down cards stay, so that nobody goes out who did not before."""
    if position.phase == "swap":
        return
    needed = {card for move in moves for card in _named(position, move)}
    movers = [position.players[seat] for seat in dict.fromkeys(move.player for move in moves)]
    others = tuple(card for each in position.players if each not in movers for card in each.hand[1:] + each.up)
    yield without_pile(position), moves
    groups = [position.stock, position.stock[:-DEALT], position.pile[:-1], position.pile[: -len(SUITS)], others]
    for player in movers:
        groups += [player.hand[:-1], player.hand[1:], player.up]
    loose = [*position.stock[-DEALT:], *position.pile, *(card for each in movers for card in each.hand + each.up)]
    for group in (*groups, *((card,) for card in loose)):
        if (cards := _less(group, needed)) and _keeps_everyone_in(position, cards, needed):
            yield _burnt(position, cards), moves


def _keeps_everyone_in(position: Position, cards: Cards, needed: set[Card]) -> bool:
    losers = (each for each in position.players if set(cards_of(each)) & set(cards))
    return all(_less(cards_of(each), (*cards, *needed)) for each in losers)


def _named(position: Position, move: Move) -> Cards:
    if isinstance(move, PickUp):
        return tuple(filter(None, [move.card]))
    return move.up if isinstance(move, Swap) else tried(position, move)


def _in_view(position: Position, moves: Sequence[Move]) -> list[Card]:
    """The cards whose ranks may matter."""
    if position.phase == "swap":
        return []
    held = [card for move in moves for card in in_play(position.players[move.player])[:DEALT]]
    return [
        *(card for move in moves for card in tried(position, move)),
        *position.pile[-1:],
        *held,
        *position.stock[-1:],
    ]


def _plainer_ranks(rules: Rules, cards: Sequence[Card]) -> Iterator[dict[Card, Card]]:
    """Renamings that turn special ranks and court cards into plain numbers: all at once in their order, then singly."""
    plain = [rank for rank in RANKS if rank not in COURT and not rules.effects.of(Card(SUITS[0] + rank))]
    shown = list(dict.fromkeys(RANK[card] for card in cards))
    odd = [rank for rank in shown if rank not in plain]
    if len(odd) > 1:
        ordered = sorted(shown, key=RANKS.index)
        for start in range(len(plain) - len(ordered) + 1):
            yield _renaming(dict(zip(ordered, plain[start:], strict=False)))
    yield from (_renaming({rank: other}) for rank in odd for other in plain if other not in shown)


def _renaming(ranks: dict[Rank, Rank]) -> dict[Card, Card]:
    """The ranks that these push out take the places that they leave."""
    pushed = [rank for rank in ranks.values() if rank not in ranks]
    left = [rank for rank in ranks if rank not in ranks.values()]
    whole = ranks | dict(zip(pushed, left, strict=True))
    return {Card(suit + old): Card(suit + new) for old, new in whole.items() for suit in SUITS}
