"""Stuck and dead as they are defined, by trying moves, to compare with the engine's short cuts."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random

from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.ligretto.moves import Build, Move, Recycle, Remedy
from ligretto_spec.spec.ligretto.policies.stalemate import Reshuffle
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.referee import judge, shuffled
from ligretto_spec.spec.ligretto.stalemate import is_dead, is_stuck
from ligretto_spec.support.properties import Violation

from .memory import Memory


class _CardsChanged(Exception):
    """A user's policy made or lost a card, so the search might never end."""


def stuck_by_search(memory: Memory, position: Position) -> bool | None:
    """Whether no seat can make progress. There is no answer if a move on the way breaks `conservation`."""
    if position.over:
        return False
    centre = memory.centre(position)
    try:
        return not any(_makes_progress(memory, position, seat, centre) for seat in range(len(position.players)))
    except _CardsChanged:
        return None


def _makes_progress(memory: Memory, start: Position, seat: int, centre: Hashable) -> bool:
    """Whether this seat's moves lead to a play, a refill, a call, or one more card in its row."""
    if memory.offer(start, seat, centre).makes_progress:
        return True
    first = start.players[seat]

    def key(player: Player) -> Hashable:
        return player.stack[-1:], player.row, player.hand, player.discard, centre, start.singles

    if (known := memory.answers.get(key(first))) is not None:
        return known
    seen, tried, waiting = {first}, set[Hashable](), [start]
    for position in waiting:
        offer = memory.offer(position, seat, centre)
        if offer.makes_progress:
            return memory.answers.keep(key(first), True)
        for move in _worth_trying(memory, position.players[seat], offer.legal, first, tried):
            after = judge(memory.rules, position, move).position
            player = after.players[seat]
            if _in_row(player) > _in_row(first):
                return memory.answers.keep(key(first), True)
            if len(player.hand) + len(player.discard) != len(first.hand) + len(first.discard):
                raise _CardsChanged
            if player not in seen and memory.answers.get(key(player)) is not False:
                seen.add(player)
                waiting.append(after)
    for player in seen:
        memory.answers.keep(key(player), False)
    return False


def _worth_trying(
    memory: Memory, player: Player, legal: Sequence[Move], first: Player, tried: set[Hashable]
) -> Iterator[Move]:
    """Flips and builds within the row commute, so flips are tried first, and builds once for each card shown.

    Of a shuffle's orders, the rotations are enough: they bring each card to each place.
    """
    on_show = player.row, player.discard[-1:]
    if on_show not in tried:
        tried.add(on_show)
        yield from (move for move in legal if isinstance(move, Build))
    for move in legal if player.row == first.row else ():
        if isinstance(move, Recycle) and memory.rules.recycle.shuffles:
            if "shuffle" not in tried:
                tried.add("shuffle")
                hands = (_rotated(player.discard, by) for by in range(len(player.discard)))
                yield from (Recycle(player=move.player, hand=hand) for hand in hands)
        elif not isinstance(move, Build):
            yield move


def _in_row(player: Player) -> int:
    return sum(map(len, player.row))


def _rotated(cards: Cards, by: int) -> Cards:
    ordered = sorted(cards)
    return (*ordered[by:], *ordered[:by])


def dead_by_search(memory: Memory, stuck: Position) -> bool:
    """Whether a stalemate outlasts every repeat of the remedy. Under `end-round`, the remedy in mind is a reshuffle."""
    pools = [player.hand + player.discard for player in stuck.players]
    policy = Reshuffle() if memory.rules.stalemate.remedy(stuck, pools).over else memory.rules.stalemate
    position = stuck
    for repeat in range(max(len(pile) for pile in (*pools, *(player.stack for player in stuck.players)))):
        position = policy.remedy(position, [_rotated(pool, repeat) for pool in pools])
        if not stuck_by_search(memory, position):
            return False
    return True


def of_stalemate(memory: Memory, position: Position) -> Iterator[Violation]:
    """The engine's `is_stuck` and `is_dead` agree with the searches, and a stuck table has a remedy."""
    rules, stuck = memory.rules, stuck_by_search(memory, position)
    if stuck is None:
        return
    if is_stuck(rules, position) != stuck:
        found = "no progress" if stuck else "progress"
        yield Violation(name="stuck-by-search", detail=f"stuck is {not stuck}, but a search finds {found}")
    elif stuck and memory.first_time("stalemate", _unordered(memory, position)):
        remedy = shuffled(rules, position, Remedy(), Random(0))
        if not judge(rules, position, remedy).legal:
            yield Violation(name="progress", detail="the table is stuck, and the remedy is refused", moves=(remedy,))
        if memory.built_in_moves and (dead := dead_by_search(memory, position)) != is_dead(rules, position):
            found = "never helps" if dead else "helps"
            yield Violation(name="dead-by-search", detail=f"dead is {not dead}, but repeating the remedy {found}")


def _unordered(memory: Memory, position: Position) -> Hashable:
    """Which cards a remedy has to work with."""
    seats = tuple((each.stack, each.row, *sorted(each.hand + each.discard)) for each in position.players)
    return seats, memory.centre(position), position.singles
