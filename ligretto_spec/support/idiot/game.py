"""Idiot, as the tools see it."""

from collections.abc import Sequence
from typing import Annotated, get_args

from pydantic import Field

from ligretto_spec.protocol.codec import REQUIRED, Codec, Key
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Game, Wire
from ligretto_spec.protocol.shapes import FAIL_FAST, Text
from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.errors import error_context
from ligretto_spec.spec.core.rulings import Refusal
from ligretto_spec.spec.idiot.deal import deal
from ligretto_spec.spec.idiot.moves import Blind, Move
from ligretto_spec.spec.idiot.pack import DEALT, pack_card
from ligretto_spec.spec.idiot.pile import misfit
from ligretto_spec.spec.idiot.position import Phase, Position
from ligretto_spec.spec.idiot.referee import idiot, judge, legal_moves, shuffled, winners
from ligretto_spec.spec.idiot.rules import Rules, seats
from ligretto_spec.spec.idiot.rulings import BOOK
from ligretto_spec.spec.idiot.validity import check_position

from .sight import view
from .sketch import complete, face_down


def _slot(slot: int) -> int:
    """The move checks its own slot. Making one here lets the error name the key."""
    return Blind(player=0, slot=slot).slot


def _misfit(rules: Rules, card: str, top: str | None) -> Refusal | None:
    with error_context("card"):
        played = pack_card(card)
    with error_context("top"):
        beneath = () if top is None else (pack_card(top),)
    return misfit(rules.effects, played, beneath)


_DOWN = Annotated[list[Text | None], FAIL_FAST, Field(description='Three slots. A used one is `null` or "-".')]
_KEYS = {"down": Key(shape=_DOWN), "turn": Key(required=False), "phase": Key(shape=Phase | None)}
_WIRE: Wire[Rules, Position, Move] = Wire(
    position=Position,
    position_codec=Codec(keys=_KEYS | dict.fromkeys(("pile", "burnt", "out", "over"), REQUIRED)),
    pieces={Card: pack_card, Card | None: face_down},
    check_position=check_position,
    complete=complete,
    moves=get_args(Move),
    move_codec=Codec(keys={"slot": Key(read=_slot)}),
    move_pieces=lambda rules: {Card: pack_card},
    misfit=_misfit,
)
unchecked = _WIRE.read_unchecked


def _outcome(rules: Rules, position: Position) -> Data:
    return {"winners": list(winners(rules, position)), "idiot": idiot(rules, position)}


def _is_deal(rules: Rules, position: Position, rounds: Sequence[Sequence[int]]) -> bool:
    is_whole = all(len(each.hand) == len(each.up) == DEALT and all(each.down) for each in position.players)
    return is_whole and not position.pile and not position.burnt


GAME: Game[Rules, Position, Move] = Game(
    name="idiot",
    title="Idiot",
    module="ligretto_spec.idiot",
    preset="idiot",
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
    outcome=_outcome,
)
