"""What a program may be asked, the hints that go with a move, and how its own shuffles are read."""

from collections.abc import Iterator
from dataclasses import replace

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Owned
from ligretto_spec.spec.ligretto import refusals
from ligretto_spec.spec.ligretto.centre import pile_with
from ligretto_spec.spec.ligretto.moves import Build, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.stalemate import is_stuck
from ligretto_spec.support.conformance import Limits, in_order_of, lacking, order_odds
from ligretto_spec.support.contents import Contents
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import Question

from ..possible import possible
from .habits import LigrettoStep, plays_in, source_of

_MISPLAYS = frozenset(refusal.code for refusal in refusals.MISPLAYS)
_DECIDING_A_STALEMATE = _MISPLAYS | {"not-from-stack", "wrong-source", "build-colour", "build-number"}


def hints(position: Position, move: Move) -> Data:
    """`from`, `from_slot` and `pile`. A race has them for each of its plays."""
    if isinstance(move, Race):
        return {"plays": [hints(position, play) for play in move.plays]}
    if not isinstance(move, Play | Build):
        return {}
    player = position.players[move.player]
    source, pile = source_of(player, move.card)
    found: Data = {"from": source} if pile else {}
    if source == "row":
        found["from_slot"] = player.row.index(pile)
    if isinstance(move, Play):
        # Only a live game has empty places, where the program lists them.
        index = (*position.centre, ()).index(()) if move.onto is None else pile_with(position.centre, move.onto)
        found |= {} if index is None else {"pile": index}
    return found


def question_skip_reason(rules: Rules, question: Question, limits: Limits) -> str | None:
    """Why a program cannot be sent a position, or be asked about all the moves in it."""
    if (position := question.position) is None:
        return None
    if limits.piles is not None and len(position.centre) > limits.piles:
        return _too_many_piles(limits)
    if limits.lacks >= _MISPLAYS and _has_a_grown_stack(rules, position):
        return "the program has no misplays"
    if position.over and position.caller is None and not limits.has("stalemate"):
        return 'the program has no move "stalemate"'
    if question.op == "legal" and "owners" in limits.lacks:
        return lacking("owners")
    if question.op in ("legal", "stuck"):
        return _survey_skip_reason(rules, position, limits, of_stalemate=question.op == "stuck")
    return None


def _has_a_grown_stack(rules: Rules, position: Position) -> bool:
    return any(len(player.stack) > possible(rules).largest_deal[seat] for seat, player in enumerate(position.players))


def _too_many_piles(limits: Limits) -> str:
    return f"the program holds only {limits.piles} piles"


def _survey_skip_reason(rules: Rules, position: Position, limits: Limits, *, of_stalemate: bool) -> str | None:
    """For a question that turns on all the moves that there are."""
    if limits.piles is not None and limits.piles <= len(position.centre) < 4 * len(position.players):
        return _too_many_piles(limits)
    if of_stalemate and (lacked := sorted(limits.lacks & _DECIDING_A_STALEMATE)):
        return lacking(lacked[0])
    if of_stalemate and "hand-order" in limits.lacks and _order_matters(rules, position):
        return lacking("hand-order")
    return None


def _order_matters(rules: Rules, position: Position) -> bool:
    """Whether being stuck depends on which cards flipping shows."""
    none_shown = tuple(replace(player, hand=(), discard=player.discard[-1:]) for player in position.players)
    return is_stuck(rules, replace(position, singles=True)) != is_stuck(rules, replace(position, players=none_shown))


def skip_reason(step: LigrettoStep, limits: Limits, is_last: bool) -> str | None:
    """Why a program cannot be asked about a step."""
    move, ruling, lacks = step.move, step.ruling, limits.lacks
    if limits.piles is not None and len(ruling.position.centre) > limits.piles:
        return _too_many_piles(limits)
    if isinstance(move, Refill | Build) and move.slot < 0:
        return "no table would make such a move"
    if isinstance(move, Flip | Recycle | Remedy):
        if not is_last and "hand-order" in lacks:
            return lacking("hand-order")
        if isinstance(move, Remedy) or step.rules.flip.waits():
            return _survey_skip_reason(step.rules, step.before, limits, of_stalemate=isinstance(move, Remedy))
    if isinstance(move, Race) and _has_two_readings(step, move):
        return "the rules leave room for two readings of it"
    for each in (move,) if isinstance(move, Build) else plays_in(move):
        if not source_of(step.before.players[each.player], each.card)[1]:
            return "no hint can say where the card lies"
    if "owners" in lacks and _turns_on_owners(step, is_last):
        return lacking("owners")
    if "finished-piles" in lacks and _turns_on_finished_piles(step, is_last):
        return lacking("finished-piles")
    return None


def _turns_on_owners(step: LigrettoStep, is_last: bool) -> bool:
    if not is_last and step.ruling.legal and "collision.too-late" in step.ruling.steps:
        return True
    centre = step.before.centre
    absent = [play.onto.card for play in plays_in(step.move) if play.onto and pile_with(centre, play.onto) is None]
    return bool(absent) and any(card.card in absent for pile in centre for card in pile)


def _turns_on_finished_piles(step: LigrettoStep, is_last: bool) -> bool:
    """A program that drops a finished pile, or reuses its place, no longer has the others where the hints say."""
    ranks, plays = step.rules.deck.ranks, plays_in(step.move)

    def follows_a_finished_pile(onto: Owned) -> bool:
        index = pile_with(step.before.centre, onto)
        return index is not None and any(len(pile) == ranks for pile in step.before.centre[: index + 1])

    if any(play.onto and follows_a_finished_pile(play.onto) for play in plays):
        return True
    has_more = len(plays) > 1 or (bool(plays) and not is_last)
    return has_more and any(len(pile) == ranks for pile in step.ruling.position.centre)


def _has_two_readings(step: LigrettoStep, race: Race) -> bool:
    """Whether a race turns on a ruling that a careful reader could make otherwise. No bug is shown by those."""
    centre, cards = step.before.centre, [play.card for play in race.plays]
    tops = {None, *(pile[-1] for pile in centre)}
    for play, ruling in zip(race.plays, step.ruling.plays or (), strict=False):
        if play.onto and pile_with(centre, play.onto) is None:
            return True
        is_barred = ruling.code in ("round-over", "not-available", "not-from-stack")
        if cards.count(play.card) > 1 and (is_barred or play.onto not in tops):
            return True
    return not cards


def shuffles(step: LigrettoStep) -> bool:
    """Whether a legal step shuffles."""
    if isinstance(step.move, Remedy):
        return step.rules.stalemate.shuffles and "stalemate.remedy" in step.ruling.steps
    return isinstance(step.move, Recycle) and step.rules.recycle.shuffles


def implied_moves(step: LigrettoStep, got: Contents) -> Iterator[Move]:
    """A flip in the same move may have turned the top of the new hand over, or kept its order."""
    for direction in (-1, 1):
        hands = tuple(
            in_order_of(
                player.hand + player.discard, got[Place("hand", seat)] + got[Place("discard", seat)][::direction]
            )
            for seat, player in enumerate(step.before.players)
        )
        move = step.move
        yield replace(move, hand=hands[move.player]) if isinstance(move, Recycle) else Remedy(hands=hands)


def shuffle_odds(step: LigrettoStep) -> float:
    """The odds of the seat whose cards look least shuffled."""
    move = step.move
    hands = {move.player: move.hand} if isinstance(move, Recycle) else dict(enumerate(getattr(move, "hands", ())))
    players = step.before.players
    return min(order_odds((players[seat].hand, players[seat].discard), hand or ()) for seat, hand in hands.items())
