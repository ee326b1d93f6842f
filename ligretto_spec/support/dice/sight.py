"""What one player may see of Ligretto Dice."""

from dataclasses import dataclass

from ligretto_spec.protocol.data import Data, Json
from ligretto_spec.spec.core.arguments import check_seat
from ligretto_spec.spec.dice.die import Dice
from ligretto_spec.spec.dice.position import Board, Position
from ligretto_spec.spec.dice.rules import Rules, check_table


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it: all of it, as dice lie in the open."""

    rules: Rules
    """The rules of the table."""
    seat: int
    """The seat of the player who is looking."""
    board: Board
    """The last number on each colour's line."""
    dice: tuple[Dice, ...]
    """What each seat holds."""
    over: bool = False
    """Whether the round has ended."""
    caller: int | None = None
    """The seat that ended the round."""

    def to_json(self) -> dict[str, Json]:
        """The protocol's `view`, which in this game is the whole position."""
        players = [{"dice": [*map(str, dice)]} for dice in self.dice]
        data: Data = {"players": players, "board": dict(self.board), "over": self.over}
        if self.caller is not None:
            data["caller"] = self.caller
        return data


def view(rules: Rules, position: Position, seat: int) -> Sight:
    """What the player at a seat may see. Nothing is hidden."""
    check_table(rules, position)
    check_seat(seat, len(position.players))
    dice = tuple([each.dice for each in position.players])
    return Sight(
        rules=rules, seat=int(seat), board=position.board, dice=dice, over=position.over, caller=position.caller
    )
