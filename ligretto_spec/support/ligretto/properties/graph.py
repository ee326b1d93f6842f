"""The graph of positions: which moves lead on, and which positions count as one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from ligretto_spec.spec.core.cards import COLOURS, HIGHEST_RANK, SUITS, Cards, card_of
from ligretto_spec.spec.ligretto.moves import Move, Play, Recycle, Remedy
from ligretto_spec.spec.ligretto.position import Player, Position, with_hand
from ligretto_spec.spec.ligretto.referee import judge
from ligretto_spec.spec.ligretto.stalemate import is_dead

from .memory import Memory
from .search import stuck_by_search

_CARDS = [card_of(suit, rank) for suit in COLOURS + SUITS for rank in range(1, HIGHEST_RANK + 1)]
_CODE = {card: code for code, card in enumerate(["", *_CARDS])}.__getitem__


def identity(position: Position) -> bytes:
    """The position in about a byte a card. Only the order of the centre's piles is lost."""
    cards: list[str] = []
    fines = []
    for player in position.players:
        cards += (*player.stack, "", *player.hand, "", *player.discard, "")
        for pile in player.row:
            cards += (*pile, "")
        fines.append(player.fines)
    rest = "/".join(sorted(map("".join, position.centre)))
    if position.over or position.singles or position.caller is not None or any(fines):
        rest += f" {position.over:d}{position.singles:d}{position.caller}{fines}"
    return bytes(map(_CODE, cards)) + b"\xfe" + rest.encode()


def moves_from(memory: Memory, position: Position) -> Iterator[Move]:
    """Legal moves and remedies, with every shuffle, and the misplays that change the cards."""
    for offer in memory.offers(position):
        for move in offer.legal:
            if memory.rules.recycle.shuffles and isinstance(move, Recycle):
                yield from _recycles(memory, position, offer.seat)
            else:
                yield move
        if "misplay" in memory.own_kinds:
            yield from (play for play in offer.misplays if _does_more_than_fine(memory, position, play))
        elif offer.misplays and _penalty_moves_cards(memory, position, offer.misplays[0]):
            yield from offer.misplays
    if (memory.rules.stalemate.is_allowed_any_time() and not position.over) or stuck_by_search(memory, position):
        yield from _remedies(memory, position)


def _penalty_moves_cards(memory: Memory, position: Position, play: Play) -> bool:
    """A built-in penalty treats all misplays alike, so it is tried once."""
    if (known := memory.answers.get("penalty")) is not None:
        return known
    penalty, seat = memory.rules.misplay, play.player
    after = penalty.penalise(position, seat, play.card)
    return memory.answers.keep("penalty", penalty.moved_cards(position.players[seat], after.players[seat]))


def _does_more_than_fine(memory: Memory, before: Position, play: Move) -> bool:
    try:
        return _unfined(judge(memory.rules, before, play).position) != _unfined(before)
    except MemoryError:
        raise
    except Exception:  # The caller will judge this move too, and can then say which one raised.
        return True


def _unfined(position: Position) -> Position:
    return replace(position, players=tuple(replace(player, fines=0) for player in position.players))


def _recycles(memory: Memory, position: Position, seat: int) -> Iterator[Move]:
    """Discards that differ only in order have the same shuffles, so only the first of them needs them all."""
    player = position.players[seat]
    is_new = memory.first_time("recycle", seat, identity(position.with_player(seat, _pooled(player))))
    for hand in permutations(player.discard) if is_new else [player.discard]:
        yield Recycle(player=seat, hand=hand)


def _remedies(memory: Memory, position: Position) -> Iterator[Move]:
    if not memory.rules.stalemate.shuffles or is_dead(memory.rules, position):
        yield Remedy()
        return
    pooled = replace(position, players=tuple(map(_pooled, position.players)))
    pools = tuple(player.hand for player in pooled.players)
    is_new = "stalemate" in memory.own_kinds or memory.first_time("remedy", identity(pooled))
    for hands in _every_order(pools) if is_new else [pools]:
        yield Remedy(hands=hands)


def _pooled(player: Player) -> Player:
    return with_hand(player, tuple(sorted(player.hand + player.discard)), ())


def _every_order(pools: Sequence[Cards]) -> Iterator[tuple[Cards, ...]]:
    """`itertools.product` would first list the 25! orders of a full hand."""
    if not pools:
        yield ()
        return
    for hand in permutations(pools[0]):
        for others in _every_order(pools[1:]):
            yield hand, *others
