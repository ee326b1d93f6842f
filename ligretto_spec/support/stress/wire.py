"""The values of Stress to and from JSON."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Wire
from ligretto_spec.spec.core.cards import Card, names, read_cards, read_each
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.core.rulings import Refusal
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.pack import pack_card
from ligretto_spec.spec.stress.play import misfit
from ligretto_spec.spec.stress.position import Player, Position, cards_left
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.spec.stress.scoring import count_scores
from ligretto_spec.spec.stress.validity import check_counts, check_position

from . import shapes
from .sketch import complete


class StressWire(Wire[Rules, Position, Move]):
    """Reads any spelling of a card and of a slot, and writes one."""

    position_shape = shapes.Position
    sketch_shape = shapes.Sketch
    count_shape = shapes.Count
    move_shapes: ClassVar[Mapping[str, type]] = {
        "play": shapes.Play,
        "merge": shapes.Merge,
        "call": shapes.Call,
        "stalemate": shapes.Stalemate,
    }

    def read_position(self, rules: Rules, data: Data) -> Position:
        position = Position(
            players=tuple([_read_player(seat, player) for seat, player in enumerate(data["players"])]),
            centre=tuple([read_cards(pile, f"centre[{side}]") for side, pile in enumerate(data["centre"])]),
            over=data["over"],
        )
        check_position(rules, position)
        return position

    def complete(self, rules: Rules, sketch: Data) -> Data:
        return complete(rules, sketch)

    def write_position(self, position: Position) -> Data:
        players = [{"hand": names(player.hand), "row": [*map(names, player.row)]} for player in position.players]
        return {"players": players, "centre": [*map(names, position.centre)], "over": position.over}

    def read_move(self, rules: Rules, data: Data) -> Move:
        match data["do"]:
            case "play":
                return Play(player=data["player"], card=_card(data["card"], "card"), onto=_card(data["onto"], "onto"))
            case "merge":
                return Merge(player=data["player"], card=_card(data["card"], "card"), slot=data["slot"])
            case "call":
                hand = data.get("hand")
                return Call(player=data["player"], hand=None if hand is None else read_each(pack_card, hand, "hand"))
            case _:
                return _read_remedy(data.get("hands"))

    def write_move(self, move: Move) -> Data:
        match move:
            case Play():
                return {"do": move.do, "player": move.player, "card": str(move.card), "onto": str(move.onto)}
            case Merge():
                return {"do": move.do, "player": move.player, "card": str(move.card), "slot": move.slot}
            case Call():
                return {"do": move.do, "player": move.player} | (
                    {} if move.hand is None else {"hand": names(move.hand)}
                )
            case _:
                return {"do": move.do} | ({} if move.hands is None else {"hands": [*map(names, move.hands)]})

    def misfit(self, rules: Rules, card: str, top: str | None) -> Refusal | None:
        if top is None:
            raise InvalidInput("top: no card opens a pile in Stress. Name the card that lies on top.")
        return misfit(rules, _card(card, "card"), _card(top, "top"))

    def write_counts(self, rules: Rules, position: Position) -> list[Data]:
        return [{"cards": cards_left(player)} for player in position.players]

    def score_counts(self, rules: Rules, counts: list[Data]) -> Sequence[int]:
        cards = [count["cards"] for count in counts]
        check_counts(rules, cards)
        return count_scores(cards)


def _read_player(seat: int, data: Data) -> Player:
    with error_context(f"players[{seat}]"):
        row = tuple([read_cards(pile, f"row[{slot}]") for slot, pile in enumerate(data["row"])])
        return Player(hand=read_cards(data["hand"], "hand"), row=row)


def _card(name: str, place: str) -> Card:
    with error_context(place):
        return pack_card(name)


def _read_remedy(hands: list[list[str]] | None) -> Remedy:
    if hands is None:
        return Remedy()
    return Remedy(hands=tuple(read_each(pack_card, hand, f"hands[{seat}]") for seat, hand in enumerate(hands)))
