"""The checks of Ligretto Dice. docs/formal/dice.md states and argues each."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations_with_replacement, product

from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.dice import invariants
from ligretto_spec.spec.dice.die import FACES, Dice, die_of
from ligretto_spec.spec.dice.moves import Call, Move, Play, Roll
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.properties import FROZEN, REFUSALS, Invariant, Properties, Renaming, seat_orders


class DiceProperties(Properties[Rules, Position, Move]):
    """A roll leads on once for each way in which the dice can fall."""

    card_invariants = (Invariant("preservation", invariants.dice_are_conserved),)
    position_invariants = (
        Invariant("never-stuck", invariants.nobody_is_stuck),
        Invariant("scores-cancel", invariants.scores_cancel),
    )
    move_invariants = (
        FROZEN,
        REFUSALS,
        Invariant("no-line-falls", invariants.lines_never_fall),
        Invariant("play-moves-one-die", invariants.a_play_moves_one_die),
        Invariant("roll-changes-numbers", invariants.a_roll_changes_only_numbers),
    )

    def moves_from(self, position: Position) -> Iterator[Move]:
        for seat, player in enumerate(position.players):
            for move in self.game.legal_moves(self.rules, position, seat):
                if isinstance(move, Roll):
                    yield from (Roll(player=seat, dice=dice) for dice in _falls(player.dice))
                else:
                    yield move

    def candidates(self, position: Position, seat: int) -> list[Move]:
        held = [die for player in position.players for die in player.dice]
        wanted = [die_of(colour, last + 1) for colour, last in position.board.items() if last < FACES]
        return [*(Play(player=seat, die=die) for die in held + wanted), Roll(player=seat), Call(player=seat)]

    def renamings(self, players: int) -> list[Renaming]:
        rotation, swap = seat_orders(players)
        return [Renaming(_recoloured("GBYR"), rotation), Renaming(_recoloured("GRBY"), swap)]


def _falls(dice: Dice) -> Iterator[Dice]:
    by_colour = [
        combinations_with_replacement([die_of(colour, number + 1) for number in range(FACES)], count)
        for colour, count in Counter(die.colour for die in dice).items()
    ]
    return (tuple(chain(*fall)) for fall in product(*by_colour))


def _recoloured(colours: str) -> dict[str, str]:
    numbers = (None, *range(1, FACES + 1))
    return {die_of(old, n): die_of(new, n) for old, new in zip(COLOURS, colours, strict=True) for n in numbers}


PROPERTIES = DiceProperties
