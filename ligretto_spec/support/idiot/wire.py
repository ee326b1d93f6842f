"""Idiot's values to and from JSON."""

from collections.abc import Mapping
from typing import ClassVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Wire
from ligretto_spec.spec.core.cards import Card, names
from ligretto_spec.spec.core.errors import error_context
from ligretto_spec.spec.core.rulings import Refusal
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pile import misfit
from ligretto_spec.spec.idiot.position import Player, Position
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.spec.idiot.validity import check_position

from . import shapes
from .sketch import complete
from .spelling import read_card, read_pile, read_slots


class IdiotWire(Wire[Rules, Position, Move]):
    """Reads any spelling of a card and any order of a hand, and writes one."""

    position_shape = shapes.Position
    sketch_shape = shapes.Sketch
    move_shapes: ClassVar[Mapping[str, type]] = {
        "swap": shapes.Swap,
        "play": shapes.Play,
        "chance": shapes.Chance,
        "pick-up": shapes.PickUp,
        "blind": shapes.Blind,
        "follow": shapes.Follow,
        "pass": shapes.Pass,
    }

    def read_position(self, rules: Rules, data: Data) -> Position:
        position = unchecked(data)
        check_position(rules, position)
        return position

    def complete(self, rules: Rules, sketch: Data) -> Data:
        return complete(rules, sketch)

    def write_position(self, position: Position) -> Data:
        data: Data = {
            "players": [_write_player(player) for player in position.players],
            "stock": names(position.stock),
            "pile": names(position.pile),
            "burnt": names(position.burnt),
            "turn": position.turn,
            "out": list(position.out),
            "over": position.over,
        }
        if position.phase != "play":
            data["phase"] = position.phase
        if position.chaser is not None:
            data["chaser"] = position.chaser
        return data

    def read_move(self, rules: Rules, data: Data) -> Move:
        seat = data["player"]
        match data["do"]:
            case "swap":
                return Swap(player=seat, up=read_pile(data["up"], "up"))
            case "play":
                return Play(player=seat, cards=read_pile(data["cards"], "cards"))
            case "chance":
                return Chance(player=seat)
            case "pick-up":
                return PickUp(player=seat, card=_optional(data.get("card"), "card"))
            case "pass":
                return Pass(player=seat)
            case do:
                with error_context("slot"):
                    return (Blind if do == "blind" else Follow)(player=seat, slot=data["slot"])

    def write_move(self, move: Move) -> Data:
        data: Data = {"do": move.do, "player": move.player}
        match move:
            case Swap():
                data["up"] = names(move.up)
            case Play():
                data["cards"] = names(move.cards)
            case PickUp() if move.card:
                data["card"] = str(move.card)
            case Blind() | Follow():
                data["slot"] = move.slot
        return data

    def misfit(self, rules: Rules, card: str, top: str | None) -> Refusal | None:
        return misfit(rules.effects, read_card(card, "card"), _optional(top, "top"))


def unchecked(data: Data) -> Position:
    """A position of the right shape as it stands, valid or not."""
    return Position(
        players=tuple([_read_player(seat, player) for seat, player in enumerate(data["players"])]),
        stock=read_pile(data["stock"], "stock"),
        pile=read_pile(data["pile"], "pile"),
        burnt=read_pile(data["burnt"], "burnt"),
        turn=data.get("turn"),
        out=tuple(data["out"]),
        over=data["over"],
        phase=data.get("phase") or "play",
        chaser=data.get("chaser"),
    )


def _optional(name: str | None, place: str) -> Card | None:
    return None if name is None else read_card(name, place)


def _read_player(seat: int, data: Data) -> Player:
    with error_context(f"players[{seat}]"):
        return Player(
            hand=read_pile(data["hand"], "hand"), up=read_pile(data["up"], "up"), down=read_slots(data["down"])
        )


def _write_player(player: Player) -> Data:
    return {"hand": names(player.hand), "up": names(player.up), "down": [card and str(card) for card in player.down]}
