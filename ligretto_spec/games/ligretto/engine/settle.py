"""What follows by itself once a player's cards have moved."""

from ligretto_spec.core.referee import Steps

from .position import Position, ended
from .rules import Rules


def settle(rules: Rules, position: Position, seat: int) -> tuple[Position, Steps]:
    """Refill that player's row, and then end the round, where the rules do so unasked. Rules: row.refill, end.call."""
    before = position.players[seat]
    player = rules.refill.after_move(before)
    steps: Steps = () if player.row == before.row else ("row.refill",)
    if player is not before:
        position = position.with_player(seat, player)
    if rules.ending.ends_round(player):
        return ended(position, seat), (*steps, "end.call")
    return position, steps
