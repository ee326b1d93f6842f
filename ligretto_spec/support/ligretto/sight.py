"""What one player may see of Ligretto."""

from dataclasses import dataclass

from ligretto_spec.protocol.data import HIDDEN, Data, Json
from ligretto_spec.spec.core.arguments import check_seat
from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.ligretto.position import Centre, Position, Row
from ligretto_spec.spec.ligretto.rules import Rules, check_table


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it. The fields from `rows` to `fines` hold one entry for each seat."""

    rules: Rules
    """The rules of the table."""
    seat: int
    """The seat of the player who is looking."""
    centre: Centre
    """The shared piles in full, since every card was played face up."""
    singles: bool
    """Whether flips turn one card."""
    rows: tuple[Row, ...]
    """Each seat's row, with one pile for each slot."""
    stack_tops: tuple[Card | None, ...]
    """The top card of each stack, or `None` if it is empty."""
    discard_tops: tuple[Card | None, ...]
    """The top card of each discard, or `None` if it is empty."""
    stack_sizes: tuple[int, ...]
    """How many cards each stack has, including its top."""
    discard_sizes: tuple[int, ...]
    """How many cards each discard has, including its top."""
    hand_sizes: tuple[int, ...]
    """How many cards each hand has."""
    fines: tuple[int, ...]
    """The points that each seat has lost to misplays in this round."""
    over: bool = False
    """Whether the round has ended."""
    caller: int | None = None
    """The seat that ended the round."""

    def to_json(self) -> dict[str, Json]:
        """The protocol's `view`: the shape of a position, with `"?"` for each hidden card."""
        data: Data = {
            "players": [_player(self, seat) for seat in range(len(self.rows))],
            "centre": [[*map(str, pile)] for pile in self.centre],
            "over": self.over,
        }
        if self.caller is not None:
            data["caller"] = self.caller
        if self.singles:
            data["singles"] = True
        return data


def view(rules: Rules, position: Position, seat: int) -> Sight:
    """What the player at a seat may see. Every hand is hidden, and so is each stack and discard below its top.

    Rules: setup.stack, setup.hand.
    """
    check_table(rules, position)
    check_seat(seat, len(position.players))
    rows, stack_tops, discard_tops, stack_sizes, discard_sizes, hand_sizes, fines = [], [], [], [], [], [], []
    for player in position.players:
        rows.append(player.row)
        stack_tops.append(player.stack[-1] if player.stack else None)
        discard_tops.append(player.discard[-1] if player.discard else None)
        stack_sizes.append(len(player.stack))
        discard_sizes.append(len(player.discard))
        hand_sizes.append(len(player.hand))
        fines.append(player.fines)
    return Sight(
        rules=rules,
        seat=int(seat),
        centre=position.centre,
        singles=position.singles,
        rows=tuple(rows),
        stack_tops=tuple(stack_tops),
        discard_tops=tuple(discard_tops),
        stack_sizes=tuple(stack_sizes),
        discard_sizes=tuple(discard_sizes),
        hand_sizes=tuple(hand_sizes),
        fines=tuple(fines),
        over=position.over,
        caller=position.caller,
    )


def _player(sight: Sight, seat: int) -> Data:
    data: Data = {
        "stack": _covered(sight.stack_sizes[seat], sight.stack_tops[seat]),
        "row": [[*map(str, pile)] for pile in sight.rows[seat]],
        "hand": [HIDDEN] * sight.hand_sizes[seat],
        "discard": _covered(sight.discard_sizes[seat], sight.discard_tops[seat]),
    }
    if sight.fines[seat]:
        data["fines"] = sight.fines[seat]
    return data


def _covered(size: int, top: Card | None) -> list[str]:
    return [] if top is None else [HIDDEN] * (size - 1) + [str(top)]
