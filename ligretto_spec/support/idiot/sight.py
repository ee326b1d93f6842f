"""What one player may see of Idiot."""

from dataclasses import dataclass

from ligretto_spec.protocol.data import HIDDEN, Data, Json
from ligretto_spec.spec.core.arguments import check_seat
from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.idiot.position import Phase, Position
from ligretto_spec.spec.idiot.rules import Rules, check_table


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it. The fields from `ups` to `down_slots` hold one entry for each seat."""

    rules: Rules
    """The rules of the table."""
    seat: int
    """The seat of the player who is looking."""
    hand: Cards
    """This player's own hand."""
    pile: Cards
    """The whole pile, since every card was played face up."""
    burnt: Cards
    """The cards that have left the game."""
    stock_size: int
    """How many cards the stock has."""
    turn: int | None
    """The seat to move; `None` once the game is over."""
    phase: Phase
    """What `turn` is in the middle of."""
    out: tuple[int, ...]
    """The seats with no cards, the first out first."""
    ups: tuple[Cards, ...]
    """Each seat's face-up cards."""
    hand_sizes: tuple[int, ...]
    """How many cards each hand has."""
    down_sizes: tuple[int, ...]
    """How many face-down cards each seat has."""
    down_slots: tuple[tuple[bool, ...], ...] = ()
    """For each seat, which of its three slots still hold a face-down card. If left out, the first ones do."""
    over: bool = False
    """Whether the game has ended."""
    chaser: int | None = None
    """The seat that may still follow up, where the follow-up is a race."""

    def to_json(self) -> dict[str, Json]:
        """The protocol's `view`: the shape of a position, with `"?"` for each hidden card."""
        data: Data = {
            "players": [_player(self, seat) for seat in range(len(self.ups))],
            "stock": [HIDDEN] * self.stock_size,
            "pile": [*map(str, self.pile)],
            "burnt": [*map(str, self.burnt)],
            "turn": self.turn,
            "out": list(self.out),
            "over": self.over,
        }
        if self.phase != "play":
            data["phase"] = self.phase
        if self.chaser is not None:
            data["chaser"] = self.chaser
        return data


def view(rules: Rules, position: Position, seat: int) -> Sight:
    """What the player at a seat may see. The stock, every face-down card and the others' hands are hidden."""
    check_table(rules, position)
    check_seat(seat, len(position.players))
    slots = tuple([tuple(map(bool, each.down)) for each in position.players])
    return Sight(
        rules=rules,
        seat=int(seat),
        hand=position.players[seat].hand,
        pile=position.pile,
        burnt=position.burnt,
        stock_size=len(position.stock),
        turn=position.turn,
        phase=position.phase,
        out=position.out,
        ups=tuple([each.up for each in position.players]),
        hand_sizes=tuple([len(each.hand) for each in position.players]),
        down_sizes=tuple(map(sum, slots)),
        down_slots=slots,
        over=position.over,
        chaser=position.chaser,
    )


def _player(sight: Sight, seat: int) -> Data:
    slots = sight.down_slots[seat] if sight.down_slots else [slot < sight.down_sizes[seat] for slot in range(3)]
    return {
        "hand": [*map(str, sight.hand)] if seat == sight.seat else [HIDDEN] * sight.hand_sizes[seat],
        "up": [*map(str, sight.ups[seat])],
        "down": [HIDDEN if is_held else None for is_held in slots],
    }
