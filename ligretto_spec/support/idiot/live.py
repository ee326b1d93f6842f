"""Idiot's part in live games."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Play
from ligretto_spec.spec.idiot.pack import PACK, VALUE
from ligretto_spec.spec.idiot.position import Position, in_play
from ligretto_spec.spec.idiot.referee import legal_moves
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.live import LivePlay

from .corners import blunders
from .premises import IdiotStep


def _attempts(rules: Rules, position: Position, seat: int, rng: Random) -> Sequence[Move]:
    player = position.players[seat]
    cards = [*in_play(player), *player.up[:1]]
    singles = [Play(player=seat, cards=(card,)) for card in cards]
    kinds = singles, legal_moves(rules, position, seat), list(blunders(position, seat, rng))
    return [move for moves in kinds for move in rng.sample(moves, min(len(moves), 3))]


def _situations(step: IdiotStep) -> Iterator[Hashable]:
    move, before = step.move, step.before
    yield before.phase, before.turn == move.player, min(len(before.out), 2), min(len(before.stock), 3)
    cards: Sequence[Card | None] = move.cards if isinstance(move, Play) else ()
    if isinstance(move, Blind | Follow | Chance):
        cards = before.stock[-1:] if isinstance(move, Chance) else [before.players[move.player].down[move.slot]]
    if before.turn == move.player and (card := next(iter(cards), None)) and card in VALUE:
        yield len(cards), card.rank
        for top in before.pile[-1:]:
            yield "onto", top.rank, (VALUE[card] > VALUE[top]) - (VALUE[card] < VALUE[top])


def _completed(rules: Rules, data: Data) -> Data:
    """The cards that are nowhere else have been burnt."""
    if data["burnt"]:
        return data
    own = (player[place] for player in data["players"] for place in ("hand", "up", "down"))
    seen = {Card(name) for name in chain(data["stock"], data["pile"], *own) if name and name != "-"}
    return {**data, "burnt": [str(card) for card in PACK if card not in seen]}


LIVE = LivePlay[Rules, Position, Move](
    attempts=_attempts, situations=_situations, completed=_completed, hidden=("swap", "series", "follow_up")
)
