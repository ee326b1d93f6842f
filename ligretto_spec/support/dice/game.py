"""Ligretto Dice, as the tools see it."""

from collections.abc import Mapping, Sequence
from typing import get_args

from ligretto_spec.protocol.codec import REQUIRED, Codec, Key
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Counts, Game, Wire
from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.rulings import Refusal
from ligretto_spec.spec.dice.board import misfit
from ligretto_spec.spec.dice.deal import deal, drawn
from ligretto_spec.spec.dice.die import Die
from ligretto_spec.spec.dice.moves import Move
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.referee import is_stuck, judge, legal_moves, shuffled
from ligretto_spec.spec.dice.rules import Rules, seats
from ligretto_spec.spec.dice.rulings import BOOK
from ligretto_spec.spec.dice.scoring import Count, count_scores, counts, scores, winners
from ligretto_spec.spec.dice.validity import check_counts, check_position

from .sight import view
from .sketch import complete


def _by_colour(board: object) -> object:
    """The board with its colours in capitals. An unknown one is refused: to ignore it would lose a line."""
    if not isinstance(board, Mapping):
        return board
    lines = {}
    for key, last in board.items():
        colour = key.strip().upper() if isinstance(key, str) else key
        if colour not in tuple(COLOURS):
            raise InvalidInput(f'{quoted(key)} is not a colour. Name a line "R", "G", "B" or "Y".')
        if colour in lines:
            raise InvalidInput(f"{quoted(key)} is given twice, in two spellings. Keep one.")
        lines[colour] = last
    return lines


def _rolled(name: str, place: str) -> tuple[Die, int]:
    with error_context(place):
        die = Die(name)
        if die.number is None:
            raise InvalidInput(f'"{die}" has not been rolled. Give it a number: "{die}1".')
    return die, die.number


def _misfit(rules: Rules, card: str, top: str | None) -> Refusal | None:
    die, _ = _rolled(card, "card")
    last, number = (die, 0) if top is None else _rolled(top, "top")
    return misfit(die, last.colour, number)


def _score_counts(rules: Rules, data: list[Data]) -> Sequence[int]:
    table = [Count(**count) for count in data]
    check_counts(rules, table)
    return count_scores(table)


_KEYS = {"board": Key(prepare=_by_colour), "over": REQUIRED} | dict.fromkeys(COLOURS, REQUIRED)
_WIRE: Wire[Rules, Position, Move] = Wire(
    position=Position,
    position_codec=Codec(keys=_KEYS, separator="."),
    pieces={Die: Die},
    check_position=check_position,
    complete=complete,
    moves=get_args(Move),
    move_pieces=lambda rules: {Die: Die},
    misfit=_misfit,
    counts=Counts(count=Count, of=lambda rules, position: counts(position), score=_score_counts),
)


def _is_deal(rules: Rules, position: Position, rounds: Sequence[Sequence[int]]) -> bool:
    share = drawn(len(position.players))
    return all(len(each.dice) == share and not any(die.number for die in each.dice) for each in position.players)


GAME: Game[Rules, Position, Move] = Game(
    name="dice",
    title="Ligretto Dice",
    module="ligretto_spec.dice",
    preset="ligretto-dice",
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
