"""Stress, as the tools see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from ligretto_spec.protocol.codec import REQUIRED, Codec, Key
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Counts, Game, Wire
from ligretto_spec.protocol.shapes import Row
from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.core.rulings import Refusal
from ligretto_spec.spec.stress.deal import deal
from ligretto_spec.spec.stress.moves import Move
from ligretto_spec.spec.stress.pack import pack_card
from ligretto_spec.spec.stress.play import misfit
from ligretto_spec.spec.stress.position import Position, cards_left
from ligretto_spec.spec.stress.referee import judge, legal_moves, shuffled
from ligretto_spec.spec.stress.rules import Rules, seats
from ligretto_spec.spec.stress.rulings import BOOK
from ligretto_spec.spec.stress.scoring import count_scores, scores, winners
from ligretto_spec.spec.stress.stalemate import is_stuck
from ligretto_spec.spec.stress.validity import check_counts, check_position

from .sight import view
from .sketch import complete


@dataclass(frozen=True, kw_only=True)
class Count:
    """What a score keeper notes of one seat: its cards, hand and row together."""

    cards: int


def _counts(rules: Rules, position: Position) -> list[Count]:
    return [Count(cards=cards_left(player)) for player in position.players]


def _score_counts(rules: Rules, data: list[Data]) -> Sequence[int]:
    cards = [count["cards"] for count in data]
    check_counts(rules, cards)
    return count_scores(cards)


def _misfit(rules: Rules, card: str, top: str | None) -> Refusal | None:
    if top is None:
        raise InvalidInput("top: no card opens a pile in Stress. Name the card that lies on top.")
    with error_context("card"):
        played = pack_card(card)
    with error_context("top"):
        beneath = pack_card(top)
    return misfit(rules, played, beneath)


_WIRE: Wire[Rules, Position, Move] = Wire(
    position=Position,
    position_codec=Codec(keys={"row": Key(shape=Row), "over": REQUIRED}),
    pieces={Card: Card},
    check_position=check_position,
    complete=complete,
    moves=get_args(Move),
    move_pieces=lambda rules: {Card: pack_card},
    misfit=_misfit,
    counts=Counts(count=Count, of=_counts, score=_score_counts),
)


def _is_deal(rules: Rules, position: Position, rounds: Sequence[Sequence[int]]) -> bool:
    first, second = position.players
    return all(len(pile) == 1 for pile in position.centre) and cards_left(first) == cards_left(second)


GAME: Game[Rules, Position, Move] = Game(
    name="stress",
    title="Stress",
    module="ligretto_spec.stress",
    preset="stress",
    rule_set=Rules,
    book=BOOK,
    wire=_WIRE,
    seats=seats,
    deal=deal,
    is_deal=_is_deal,
    judge=judge,
    legal_moves=legal_moves,
    shuffled=shuffled,
    view=view,
    is_stuck=is_stuck,
    scores=scores,
    winners=winners,
)
