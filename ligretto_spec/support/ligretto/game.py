"""Ligretto, as the tools see it."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from ligretto_spec.protocol.codec import REQUIRED, Codec, Key
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Counts, Game, Wire
from ligretto_spec.protocol.shapes import Row
from ligretto_spec.spec.core.cards import Card, Owned
from ligretto_spec.spec.core.errors import error_context
from ligretto_spec.spec.core.rulings import Refusal
from ligretto_spec.spec.ligretto.centre import misfit
from ligretto_spec.spec.ligretto.deal import deal, deal_after, stack_sizes
from ligretto_spec.spec.ligretto.moves import Move
from ligretto_spec.spec.ligretto.policies.deck import lacking
from ligretto_spec.spec.ligretto.policies.scoring import Count
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.referee import judge, legal_moves, shuffled
from ligretto_spec.spec.ligretto.rules import Rules, seats
from ligretto_spec.spec.ligretto.rulings import BOOK
from ligretto_spec.spec.ligretto.scoring import counts, scores, winners
from ligretto_spec.spec.ligretto.stalemate import is_stuck
from ligretto_spec.spec.ligretto.validity import check_counts, check_position

from .sight import view
from .sketch import complete


def _deck_card(rules: Rules, name: str) -> Card:
    if (card := Card(name)) not in rules.deck.number:
        raise lacking(rules.deck, card)
    return card


def _centre_card(rules: Rules, name: str) -> Owned:
    card = Owned(name)
    _deck_card(rules, card.card)
    return card


def _misfit(rules: Rules, card: str, top: str | None) -> Refusal | None:
    with error_context("top"):
        face = Owned(top).card if top and "@" in top else top
    with error_context("card"):
        played = _deck_card(rules, card)
    with error_context("top"):
        beneath = None if face is None else _deck_card(rules, face)
    return misfit(rules.deck, played, beneath)


def _score_counts(rules: Rules, data: list[Data]) -> Sequence[int]:
    table = [Count(**count) for count in data]
    check_counts(rules, table, tens_known=all("tens" in count for count in data))
    return [rules.scoring.score(count) for count in table]


_WIRE: Wire[Rules, Position, Move] = Wire(
    position=Position,
    position_codec=Codec(keys={"row": Key(shape=Row), "over": REQUIRED}),
    pieces={Card: Card, Owned: Owned},
    check_position=check_position,
    complete=complete,
    moves=get_args(Move),
    move_codec=Codec(keys={"onto": Key(read_first=True)}),
    move_pieces=lambda rules: {Card: partial(_deck_card, rules), Owned: partial(_centre_card, rules)},
    misfit=_misfit,
    counts=Counts(count=Count, of=counts, score=_score_counts),
)


def _is_deal(rules: Rules, position: Position, rounds: Sequence[Sequence[int]]) -> bool:
    if position.centre or position.over or position.singles:
        return False
    return all(
        len(each.stack) == size and not each.discard and not each.fines and all(len(pile) == 1 for pile in each.row)
        for each, size in zip(position.players, stack_sizes(rules, len(position.players), rounds), strict=True)
    )


GAME: Game[Rules, Position, Move] = Game(
    name="ligretto",
    title="Ligretto",
    module="ligretto_spec",
    preset="ligretto",
    rule_set=Rules,
    book=BOOK,
    wire=_WIRE,
    seats=seats,
    deal=deal,
    handicapped_deal=deal_after,
    is_deal=_is_deal,
    judge=judge,
    legal_moves=legal_moves,
    shuffled=shuffled,
    view=view,
    is_stuck=is_stuck,
    scores=scores,
    winners=winners,
)
