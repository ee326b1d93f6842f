"""How the table of Ligretto Dice is drawn."""

from collections.abc import Iterator

from ligretto_spec.render.scene import Area, Scene, all_shown, top_shown
from ligretto_spec.spec.dice.board import fitting
from ligretto_spec.spec.dice.die import die_of
from ligretto_spec.spec.dice.moves import Call, Move, Play, Roll
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.view import Attempt, View

_COLOURS = {"R": "red", "G": "green", "B": "blue", "Y": "yellow"}


class DiceView(View[Rules, Position, Move]):
    """The board's four lines above, and a line for each seat."""

    pips = True

    def scene(self, rules: Rules, position: Position) -> Scene:
        lines = (
            top_shown(f"board.{colour}", _COLOURS[colour], [die_of(colour, number + 1) for number in range(last)])
            for colour, last in position.board.items()
        )
        seats = (
            Area(label=f"seat {seat}", seat=seat, piles=(all_shown(f"{seat}.dice", "dice", player.dice),))
            for seat, player in enumerate(position.players)
        )
        note = f"over, called by seat {position.caller}" if position.over else ""
        return Scene(areas=(Area(label="board", piles=tuple(lines)), *seats), note=note)

    def describe(self, move: Move) -> str:
        match move:
            case Play():
                return f"seat {move.player} plays {move.die}"
            case Roll():
                return " ".join([f"seat {move.player} rolls", *(move.dice or ())])
            case _:
                return f"seat {move.player} calls"

    def attempts(self, rules: Rules, position: Position) -> Iterator[Attempt[Move]]:
        for seat, player in enumerate(position.players):
            for index, die in enumerate(player.dice):
                picked = ((f"{seat}.dice", index),)
                if die.number:
                    yield Attempt(move=Play(player=seat, die=die), cards=picked, target=f"board.{die.colour}")
                else:
                    yield Attempt(move=Roll(player=seat), cards=picked)
            yield Attempt(move=Roll(player=seat))
            yield Attempt(move=Call(player=seat))

    def prompt(self, rules: Rules, position: Position) -> str:
        if any(fitting(position, seat) for seat in range(len(position.players))):
            return "choose a die that fits, and then its line"
        rolled = any(die.number for player in position.players for die in player.dice)
        return "no die fits, so roll again" if rolled else "press Roll to roll a player's dice"


VIEW = DiceView()
