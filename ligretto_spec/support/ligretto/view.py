"""How Ligretto's table is drawn."""

from collections.abc import Iterable, Iterator

from ligretto_spec.render.scene import Area, Scene, all_shown, hidden, top_shown
from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.spec.ligretto.build import movable
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.view import Attempt, View


class LigrettoView(View[Rules, Position, Move]):
    """The centre above, and a line for each seat."""

    def scene(self, rules: Rules, position: Position) -> Scene:
        piles = [top_shown(f"centre.{pile[0]}", "", pile) for pile in position.centre]
        centre = Area(label="centre", piles=(*piles, top_shown("centre.new", "", ())))
        seats = (_seat(seat, player) for seat, player in enumerate(position.players))
        return Scene(areas=(centre, *seats), note=_state(position))

    def describe(self, move: Move) -> str:
        match move:
            case Play():
                where = f"onto {move.onto}" if move.onto else "as a new pile"
                return f"seat {move.player} plays {move.card} {where}" + (
                    "" if move.at is None else f" at {move.at:.15g} ms"
                )
            case Race():
                return "a race: " + ("; ".join(map(self.describe, move.plays)) or "no cards")
            case Remedy():
                return "the table declares a stalemate"
            case Refill():
                return f"seat {move.player} refills slot {move.slot}"
            case Build():
                return f"seat {move.player} builds {move.card} on slot {move.slot}"
            case _:
                return f"seat {move.player} {move.do}s"

    def attempts(self, rules: Rules, position: Position) -> Iterator[Attempt[Move]]:
        for seat, player in enumerate(position.players):
            yield from _card_attempts(rules, position, seat)
            if player.stack:
                top = (f"{seat}.stack", len(player.stack) - 1)
                for slot in (slot for slot, pile in enumerate(player.row) if not pile):
                    yield Attempt(move=Refill(player=seat, slot=slot), cards=(top,), target=f"{seat}.row.{slot}")
            yield from (
                Attempt[Move](move=move) for move in (Flip(player=seat), Recycle(player=seat), Call(player=seat))
            )
        yield Attempt(move=Remedy())

    def telling(self, rules: Rules, position: Position) -> Iterable[str]:
        wanted = openings(rules.deck, position.centre)
        return [card for player in position.players for card in player.hand + player.discard if card in wanted]


def _seat(seat: int, player: Player) -> Area:
    piles = (
        top_shown(f"{seat}.stack", "stack", player.stack),
        *(all_shown(f"{seat}.row.{slot}", "row", pile) for slot, pile in enumerate(player.row)),
        hidden(f"{seat}.hand", "hand", player.hand),
        top_shown(f"{seat}.discard", "discard", player.discard),
    )
    fined = f"fined {counted(player.fines, 'point')}" if player.fines else ""
    return Area(label=f"seat {seat}", seat=seat, piles=piles, note=fined)


def _state(position: Position) -> str:
    if position.over:
        return "over, with no caller" if position.caller is None else f"over, called by seat {position.caller}"
    return "flips turn one card" if position.singles else ""


def _card_attempts(rules: Rules, position: Position, seat: int) -> Iterator[Attempt[Move]]:
    player = position.players[seat]
    for card, source in movable(rules, player).items():
        picked = (_place(seat, player, card),)
        for key, onto in [*((f"centre.{pile[0]}", pile[-1]) for pile in position.centre), ("centre.new", None)]:
            yield Attempt(move=Play(player=seat, card=card, onto=onto), cards=picked, target=key)
        for slot, pile in enumerate(player.row if rules.building.draws_on() else ()):
            if card not in pile and (pile or source != "stack"):
                yield Attempt(move=Build(player=seat, card=card, slot=slot), cards=picked, target=f"{seat}.row.{slot}")


def _place(seat: int, player: Player, card: Card) -> tuple[str, int]:
    return next((pile.key, pile.cards.index(card)) for pile in _seat(seat, player).piles if card in pile.cards)


VIEW = LigrettoView()
