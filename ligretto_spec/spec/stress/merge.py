"""One slot onto another of the same rank."""

from collections.abc import Iterator

from ligretto_spec.spec.core.cards import Card, replaced
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .draw import refilled
from .moves import Merge
from .play import in_play
from .position import Player, Position
from .rules import Rules
from .rulings import Ruling, allowed, refused


def merge_refusal(rules: Rules, player: Player, card: Card, slot: int) -> Refusal | None:
    """Say why the slot that a card tops cannot go onto another. Rules: stress.pairs."""
    if not rules.pairs.allows_merging():
        return refusals.NO_MERGING
    if not any(pile and pile[-1] == card for pile in player.row):
        return refusals.NOT_A_TOP
    if not 0 <= slot < len(player.row) or not player.row[slot] or card in player.row[slot]:
        return refusals.NO_SUCH_SLOT
    if player.row[slot][-1].rank != card.rank:
        return refusals.RANKS_DIFFER
    return None


def legal_merges(rules: Rules, position: Position, seat: int) -> Iterator[Merge]:
    """Each way round, for each two slots of one rank."""
    player = position.players[seat]
    tops = in_play(player)
    for card in tops:
        for other, slot in tops.items():
            if other != card and not merge_refusal(rules, player, card, slot):
                yield Merge(player=seat, card=card, slot=slot)


def judge_merge(rules: Rules, position: Position, move: Merge) -> Ruling:
    """The whole slot moves, in order, and its gap is refilled. Rules: stress.pairs."""
    before = position.players[move.player]
    if refusal := merge_refusal(rules, before, move.card, move.slot):
        return refused(position, refusal)
    source = in_play(before)[move.card]
    row = replaced(before.row, move.slot, before.row[move.slot] + before.row[source])
    player, drawing = refilled(rules, before.hand, replaced(row, source, ()))
    after = Position(players=replaced(position.players, move.player, player), centre=position.centre)
    return allowed(after, tuple(dict.fromkeys(("stress.pairs", *drawing))))
