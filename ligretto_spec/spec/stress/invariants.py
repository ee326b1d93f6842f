"""What holds of every position and every move of Stress. docs/formal/stress.md argues each."""

from itertools import chain

from ligretto_spec.spec.core.cards import Card, same_cards

from .moves import Call, Merge, Move, Play
from .pack import PACK
from .position import Player, Position, cards_left
from .referee import legal_moves
from .rules import Rules
from .rulings import Ruling
from .stalemate import is_stuck


def cards_are_conserved(rules: Rules, position: Position) -> bool:
    """The table holds each of the 52 cards once. Rules: stress.deck."""
    held = [card for player in position.players for card in chain(player.hand, *player.row)]
    return same_cards(chain(held, *position.centre), PACK)


def a_round_has_a_move_or_is_stuck(rules: Rules, position: Position) -> bool:
    """A running round has a legal move or is stuck, and a stuck one has no play and no call. Rules: stress.stuck."""
    moves = [move for seat in range(2) for move in legal_moves(rules, position, seat)]
    if is_stuck(rules, position):
        return not position.over and all(isinstance(move, Merge) for move in moves)
    return position.over or bool(moves)


def a_play_takes_one_card(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """A play takes one card from its player, and none from the other. Rules: stress.adjacent, stress.refill."""
    if not (ruling.legal and isinstance(move, Play)):
        return True
    return _gain(before, ruling, move.player) == -1 and _gain(before, ruling, 1 - move.player) == 0


def a_merge_keeps_counts(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """A merge changes nobody's number of cards. Rules: stress.pairs."""
    return not isinstance(move, Merge) or _gain(before, ruling, 0) == _gain(before, ruling, 1) == 0


def a_call_restarts_the_centre(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """After a call each pile has one card, and the caller has no more cards than before. Rules: stress.call."""
    if not (ruling.legal and isinstance(move, Call)):
        return True
    return [len(pile) for pile in ruling.position.centre] == [1, 1] and _gain(before, ruling, move.player) <= 0


def only_a_play_ends_the_round(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """A round ends only when a player plays their last card. Rules: stress.end."""
    if before.over or not ruling.position.over:
        return True
    return isinstance(move, Play) and cards_left(ruling.position.players[move.player]) == 0


def a_rank_keeps_to_one_slot(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """Where a drawn card joins the slot of its rank, no row comes to show a rank twice. Rules: stress.pairs."""
    joins_its_rank = rules.pairs.slot_for(((Card("SA"),), (), (), ()), 1, Card("HA")) == 0
    rows = zip(before.players, ruling.position.players, strict=True)
    return not joins_its_rank or all(_shows_a_pair(old) or not _shows_a_pair(new) for old, new in rows)


def _gain(before: Position, ruling: Ruling, seat: int) -> int:
    return cards_left(ruling.position.players[seat]) - cards_left(before.players[seat])


def _shows_a_pair(player: Player) -> bool:
    ranks = [pile[-1].rank for pile in player.row if pile]
    return len(set(ranks)) < len(ranks)
