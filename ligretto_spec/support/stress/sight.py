"""What one player may see of Stress."""

from dataclasses import dataclass

from ligretto_spec.protocol.data import HIDDEN, Data, Json
from ligretto_spec.spec.core.arguments import check_seat
from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.stress.position import Position, Row
from ligretto_spec.spec.stress.rules import Rules, check_table


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it. `centre`, `rows` and `hand_sizes` hold one entry for each seat."""

    rules: Rules
    """The rules of the table."""
    seat: int
    """The seat of the player who is looking."""
    centre: tuple[Cards, ...]
    """The whole piles, since every card was played face up."""
    rows: tuple[Row, ...]
    """Each seat's row, with one pile for each slot."""
    hand_sizes: tuple[int, ...]
    """How many cards each hand has."""
    over: bool = False
    """Whether the round has ended."""

    def to_json(self) -> dict[str, Json]:
        """The protocol's `view`: the shape of a position, with `"?"` for each hidden card."""
        players = [
            {"hand": [HIDDEN] * size, "row": [[*map(str, pile)] for pile in row]}
            for size, row in zip(self.hand_sizes, self.rows, strict=True)
        ]
        data: Data = {"players": players, "centre": [[*map(str, pile)] for pile in self.centre], "over": self.over}
        return data


def view(rules: Rules, position: Position, seat: int) -> Sight:
    """What the player at a seat may see. Both hands are hidden."""
    check_table(rules, position)
    check_seat(seat, len(position.players))
    return Sight(
        rules=rules,
        seat=int(seat),
        centre=position.centre,
        rows=tuple([each.row for each in position.players]),
        hand_sizes=tuple([len(each.hand) for each in position.players]),
        over=position.over,
    )
