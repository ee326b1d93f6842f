"""The values of Ligretto Dice to and from JSON."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Wire
from ligretto_spec.spec.core.cards import names, read_each
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.core.rulings import Refusal
from ligretto_spec.spec.dice.board import misfit
from ligretto_spec.spec.dice.die import Die
from ligretto_spec.spec.dice.moves import Call, Move, Play, Roll
from ligretto_spec.spec.dice.position import Board, Player, Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.spec.dice.scoring import Count, count_scores, counts
from ligretto_spec.spec.dice.validity import check_counts, check_position

from . import shapes
from .sketch import complete


class DiceWire(Wire[Rules, Position, Move]):
    """Reads dice in any spelling and order, and writes them in one."""

    position_shape = shapes.Position
    sketch_shape = shapes.Sketch
    count_shape = shapes.Count
    move_shapes: ClassVar[Mapping[str, type]] = {"roll": shapes.Roll, "play": shapes.Play, "call": shapes.Call}

    def read_position(self, rules: Rules, data: Data) -> Position:
        held = [read_each(Die, player["dice"], f"players[{seat}].dice") for seat, player in enumerate(data["players"])]
        position = Position(
            players=tuple([Player(dice=dice) for dice in held]),
            board=Board(**data["board"]),
            over=data["over"],
            caller=data.get("caller"),
        )
        check_position(rules, position)
        return position

    def complete(self, rules: Rules, sketch: Data) -> Data:
        return complete(rules, sketch)

    def write_position(self, position: Position) -> Data:
        players = [{"dice": names(player.dice)} for player in position.players]
        caller = {} if position.caller is None else {"caller": position.caller}
        return {"players": players, "board": dict(position.board), "over": position.over, **caller}

    def read_move(self, rules: Rules, data: Data) -> Move:
        match data["do"]:
            case "roll":
                dice = data.get("dice")
                return Roll(player=data["player"], dice=None if dice is None else read_each(Die, dice, "dice"))
            case "play":
                with error_context("die"):
                    return Play(player=data["player"], die=data["die"])
            case _:
                return Call(player=data["player"])

    def write_move(self, move: Move) -> Data:
        data: Data = {"do": move.do, "player": move.player}
        if isinstance(move, Play):
            data["die"] = str(move.die)
        if isinstance(move, Roll) and move.dice is not None:
            data["dice"] = names(move.dice)
        return data

    def misfit(self, rules: Rules, card: str, top: str | None) -> Refusal | None:
        die, _ = _rolled(card, "card")
        last, number = (die, 0) if top is None else _rolled(top, "top")
        return misfit(die, last.colour, number)

    def write_counts(self, rules: Rules, position: Position) -> list[Data]:
        return [count._asdict() for count in counts(position)]

    def score_counts(self, rules: Rules, counts: list[Data]) -> Sequence[int]:
        table = [Count(**count) for count in counts]
        check_counts(rules, table)
        return count_scores(table)


def _rolled(name: str, place: str) -> tuple[Die, int]:
    with error_context(place):
        die = Die(name)
        if die.number is None:
            raise InvalidInput(f'"{die}" has not been rolled. Give it a number: "{die}1".')
    return die, die.number
