"""The three moves: roll, play and call."""

from ligretto_spec.spec.core.cards import replaced, same_cards
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .board import line_misfit
from .die import Dice
from .moves import Call, Play, Roll
from .position import Board, Player, Position
from .rules import Rules
from .rulings import Ruling, allowed, refused


def roll_refusal(rules: Rules, position: Position, seat: int) -> Refusal | None:
    """Say why a player may not roll, however the dice would fall. Rules: dice.roll-all, dice.no-turns."""
    if not position.players[seat].dice:
        return refusals.NO_DICE
    if not rules.roll.allows(position, seat):
        return refusals.MUST_PLAY
    return None


def judge_roll(rules: Rules, position: Position, move: Roll) -> Ruling:
    """Every die that the player holds gets a number, and keeps its colour. Rules: dice.roll-all."""
    if refusal := roll_refusal(rules, position, move.player):
        return refused(position, refusal)
    if move.dice is None or not _is_roll_of(position.players[move.player].dice, move.dice):
        return refused(position, refusals.BAD_ROLL)
    players = replaced(position.players, move.player, Player(dice=move.dice))
    return allowed(Position(players=players, board=position.board), ("dice.roll-all",))


def _is_roll_of(held: Dice, fallen: Dice) -> bool:
    numbered = all(die.number for die in fallen)
    return numbered and same_cards((die.colour for die in held), (die.colour for die in fallen))


def judge_play(rules: Rules, position: Position, move: Play) -> Ruling:
    """A die takes the next space of its line, or goes back as it was. Rules: dice.ascending, dice.misplay, dice.end."""
    die, held = move.die, list(position.players[move.player].dice)
    if die.number is None or die not in held:
        return refused(position, refusals.NOT_AVAILABLE)
    if refusal := line_misfit(position.board, die):
        return refused(position, refusal, ("dice.misplay",))
    held.remove(die)
    players = replaced(position.players, move.player, Player(dice=tuple(held)))
    board = Board(**{**position.board, die.colour: die.number})
    if held or rules.ending.needs_call():
        return allowed(Position(players=players, board=board), ("dice.ascending",))
    ended = Position(players=players, board=board, over=True, caller=move.player)
    return allowed(ended, ("dice.ascending", "dice.end"))


def call_refusal(player: Player) -> Refusal | None:
    """Say why a player may not call. Rules: dice.end."""
    return refusals.DICE_LEFT if player.dice else None


def judge_call(position: Position, move: Call) -> Ruling:
    """A player with no dice ends the round. Rules: dice.end."""
    if refusal := call_refusal(position.players[move.player]):
        return refused(position, refusal)
    ended = Position(players=position.players, board=position.board, over=True, caller=move.player)
    return allowed(ended, ("dice.end",))
