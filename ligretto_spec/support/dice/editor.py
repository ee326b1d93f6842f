"""How a position of Ligretto Dice is set up by hand."""

from collections.abc import Sequence

from ligretto_spec.protocol.data import Data
from ligretto_spec.render.svg import Place
from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.dice.deal import drawn
from ligretto_spec.spec.dice.die import FACES, Die, die_of
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.editor import Editor, Piles, seat_of


class DiceEditor(Editor[Rules, Position]):
    """Any die can show any number, so only the six dice of each colour have to be kept."""

    def pieces(self, rules: Rules, key: str) -> Sequence[str]:
        colours = key[-1] if seat_of(key) is None else COLOURS
        return [die_of(colour, number + 1) for colour in colours for number in range(FACES)]

    def put(self, rules: Rules, piles: Piles, place: Place, card: str, owner: int) -> None:
        key, index = place
        if seat_of(key) is None:
            line = self.pieces(rules, key)
            piles[key] = [*line[: line.index(card) + 1]]
        else:
            rolled = [die if Die(die).number else die_of(die, FACES) for die in piles[key]]
            piles[key] = [*rolled[:index], *rolled[index + 1 :], card]
        _keep_six_of_each(piles, key)

    def remove(self, piles: Piles, place: Place) -> None:
        key, index = place
        del piles[key][index]
        _keep_six_of_each(piles, key)

    def written(self, position: Data, piles: Piles) -> Data:
        return super().written(position, piles) | {
            "board": {colour: len(piles[f"board.{colour}"]) for colour in COLOURS}
        }


def _keep_six_of_each(piles: Piles, changed: str) -> None:
    """The other players give and take dice, and then the board. The fullest hand is the least likely to be set up."""
    others = [dice for key, dice in piles.items() if key != changed and seat_of(key) is not None]
    most = drawn(sum(seat_of(key) is not None for key in piles))
    extra = {colour: sum(die[0] == colour for dice in piles.values() for die in dice) - FACES for colour in COLOURS}
    for colour in COLOURS:
        for _ in range(extra[colour]):
            givers = (*sorted(others, key=len, reverse=True), piles[f"board.{colour}"], piles[changed])
            giver, die = next((dice, die) for dice in givers for die in dice if die[0] == colour)
            giver.remove(die)
    for colour in COLOURS:
        for _ in range(-extra[colour]):
            taker = max((dice for dice in others if len(dice) < most), key=len, default=piles[f"board.{colour}"])
            taker.append(die_of(colour, FACES if not taker or Die(taker[0]).number else None))


EDITOR = DiceEditor()
