"""How the table of Stress is drawn."""

from collections.abc import Iterator

from ligretto_spec.render.scene import Area, Scene, all_shown, hidden, top_shown
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.play import in_play
from ligretto_spec.spec.stress.position import Player, Position, cards_left
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.view import Attempt, View


class StressView(View[Rules, Position, Move]):
    """The two piles above, seat 0's first, and a line for each seat."""

    def scene(self, rules: Rules, position: Position) -> Scene:
        piles = tuple(top_shown(f"centre.{side}", "", pile) for side, pile in enumerate(position.centre))
        seats = (_seat(seat, player) for seat, player in enumerate(position.players))
        ends = (f"over, won by seat {seat}" for seat, player in enumerate(position.players) if not cards_left(player))
        return Scene(areas=(Area(label="centre", piles=piles), *seats), note=next(ends, ""))

    def describe(self, move: Move) -> str:
        match move:
            case Play():
                return f"seat {move.player} plays {move.card} onto {move.onto}"
            case Merge():
                return f"seat {move.player} merges {move.card} onto slot {move.slot}"
            case Call():
                return f"seat {move.player} calls"
            case _:
                return "the table declares a stalemate"

    def attempts(self, rules: Rules, position: Position) -> Iterator[Attempt[Move]]:
        for seat, player in enumerate(position.players):
            tops = in_play(player)
            for card, own in tops.items():
                picked = ((f"{seat}.row.{own}", len(player.row[own]) - 1),)
                for side, pile in enumerate(position.centre):
                    yield Attempt(
                        move=Play(player=seat, card=card, onto=pile[-1]), cards=picked, target=f"centre.{side}"
                    )
                for slot in (slot for slot in tops.values() if slot != own):
                    yield Attempt(
                        move=Merge(player=seat, card=card, slot=slot), cards=picked, target=f"{seat}.row.{slot}"
                    )
            yield Attempt(move=Call(player=seat))
        yield Attempt(move=Remedy())


def _seat(seat: int, player: Player) -> Area:
    row = (all_shown(f"{seat}.row.{slot}", "row", pile) for slot, pile in enumerate(player.row))
    return Area(label=f"seat {seat}", seat=seat, piles=(*row, hidden(f"{seat}.hand", "hand", player.hand)))


VIEW = StressView()
