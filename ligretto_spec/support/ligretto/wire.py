"""Ligretto's values to and from JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import ClassVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Wire
from ligretto_spec.protocol.text import spelling
from ligretto_spec.spec.core.cards import Card, Cards, Owned, names, read_cards, read_owned
from ligretto_spec.spec.core.errors import error_context
from ligretto_spec.spec.core.rulings import Refusal
from ligretto_spec.spec.ligretto.centre import misfit
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.policies.deck import lacking
from ligretto_spec.spec.ligretto.policies.scoring import Count
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.scoring import counts
from ligretto_spec.spec.ligretto.validity import check_counts, check_position

from . import shapes
from .sketch import complete


class LigrettoWire(Wire[Rules, Position, Move]):
    """Reads any spelling of a card and of a slot, and writes one."""

    position_shape = shapes.Position
    sketch_shape = shapes.Sketch
    count_shape = shapes.Count
    move_shapes: ClassVar[Mapping[str, type]] = {
        "play": shapes.Play,
        "flip": shapes.Flip,
        "recycle": shapes.Recycle,
        "refill": shapes.Refill,
        "build": shapes.Build,
        "call": shapes.Call,
        "stalemate": shapes.Stalemate,
        "race": shapes.Race,
    }

    def read_position(self, rules: Rules, data: Data) -> Position:
        position = Position(
            players=tuple([_read_player(seat, player) for seat, player in enumerate(data["players"])]),
            centre=tuple([read_owned(pile, f"centre[{index}]") for index, pile in enumerate(data["centre"])]),
            over=data["over"],
            caller=data.get("caller"),
            singles=data.get("singles", False),
        )
        check_position(rules, position)
        return position

    def complete(self, rules: Rules, sketch: Data) -> Data:
        return complete(rules, sketch)

    def write_position(self, position: Position) -> Data:
        data: Data = {
            "players": [_write_player(player) for player in position.players],
            "centre": [names(pile) for pile in position.centre],
            "over": position.over,
        }
        if position.caller is not None:
            data["caller"] = position.caller
        if position.singles:
            data["singles"] = True
        return data

    def read_move(self, rules: Rules, data: Data) -> Move:
        match data["do"]:
            case "play":
                return _read_play(rules, data)
            case "flip":
                return Flip(player=data["player"])
            case "recycle":
                hand = data.get("hand")
                return Recycle(player=data["player"], hand=None if hand is None else _pile(rules, hand, "hand"))
            case "refill":
                return Refill(player=data["player"], slot=data["slot"])
            case "build":
                return Build(player=data["player"], card=_card(rules, data["card"], "card"), slot=data["slot"])
            case "call":
                return Call(player=data["player"])
            case "stalemate":
                return _read_remedy(rules, data.get("hands"))
            case _:
                return _read_race(rules, data["plays"])

    def write_move(self, move: Move) -> Data:
        match move:
            case Play():
                return {"do": move.do, **_write_play(replace(move, at=None))}
            case Race():
                return {"do": move.do, "plays": [_write_play(play) for play in move.plays]}
            case Remedy():
                return {"do": move.do} | ({} if move.hands is None else {"hands": [*map(names, move.hands)]})
            case Recycle() if move.hand is not None:
                return {"do": move.do, "player": move.player, "hand": names(move.hand)}
            case Refill():
                return {"do": move.do, "player": move.player, "slot": move.slot}
            case Build():
                return {"do": move.do, "player": move.player, "card": str(move.card), "slot": move.slot}
            case _:
                return {"do": move.do, "player": move.player}

    def misfit(self, rules: Rules, card: str, top: str | None) -> Refusal | None:
        with error_context("top"):
            face = Owned(top).card if top and "@" in top else top
        return misfit(rules.deck, _card(rules, card, "card"), None if face is None else _card(rules, face, "top"))

    def write_counts(self, rules: Rules, position: Position) -> list[Data]:
        return [asdict(count) for count in counts(rules, position)]

    def score_counts(self, rules: Rules, counts: list[Data]) -> Sequence[int]:
        check_counts(rules, [Count(**count) for count in counts], tens_known=all("tens" in count for count in counts))
        return [rules.scoring.score(Count(**count)) for count in counts]

    def restore_nulls(self, move: Data) -> Data:
        if spelling(move.get("do")) == "play":
            return {"onto": None, **move}
        if isinstance(plays := move.get("plays"), list):
            return {**move, "plays": [{"onto": None, **play} if isinstance(play, dict) else play for play in plays]}
        return move


def _read_player(seat: int, data: Data) -> Player:
    with error_context(f"players[{seat}]"):
        return Player(
            stack=read_cards(data["stack"], "stack"),
            row=tuple([read_cards(pile, f"row[{slot}]") for slot, pile in enumerate(data["row"])]),
            hand=read_cards(data["hand"], "hand"),
            discard=read_cards(data["discard"], "discard"),
            fines=data.get("fines", 0),
        )


def _write_player(player: Player) -> Data:
    data: Data = {
        "stack": names(player.stack),
        "row": [names(pile) for pile in player.row],
        "hand": names(player.hand),
        "discard": names(player.discard),
    }
    if player.fines:
        data["fines"] = player.fines
    return data


def _card(rules: Rules, name: str, place: str) -> Card:
    with error_context(place):
        if (card := Card(name)) not in rules.deck.number:
            raise lacking(rules.deck, card)
    return card


def _pile(rules: Rules, pile: list[str], place: str) -> Cards:
    return tuple(_card(rules, name, f"{place}[{index}]") for index, name in enumerate(pile))


def _read_play(rules: Rules, data: Data) -> Play:
    with error_context("onto"):
        onto = None if data["onto"] is None else Owned(data["onto"])
    if onto:
        _card(rules, onto.card, "onto")
    return Play(player=data["player"], card=_card(rules, data["card"], "card"), onto=onto, at=data.get("at"))


def _read_remedy(rules: Rules, hands: list[list[str]] | None) -> Remedy:
    if hands is None:
        return Remedy()
    return Remedy(hands=tuple(_pile(rules, hand, f"hands[{seat}]") for seat, hand in enumerate(hands)))


def _read_race(rules: Rules, plays: list[Data]) -> Race:
    read = []
    for index, play in enumerate(plays):
        with error_context(f"plays[{index}]"):
            read.append(_read_play(rules, play))
    return Race(plays=tuple(read))


def _write_play(play: Play) -> Data:
    data: Data = {"player": play.player, "card": str(play.card), "onto": play.onto and str(play.onto)}
    if play.at is not None:
        data["at"] = int(play.at) if play.at == int(play.at) else play.at
    return data
