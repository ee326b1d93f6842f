"""How Idiot's table is drawn."""

from collections.abc import Iterator
from itertools import takewhile

from ligretto_spec.render.scene import Area, Pile, Scene, all_shown, hidden
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pile import effective_top
from ligretto_spec.spec.idiot.position import Position
from ligretto_spec.spec.idiot.referee import candidates
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.view import Attempt, View

_DOING = {"play": "to move", "swap": "to swap", "series": "in a series", "follow": "may follow up"}
_PROMPTS = {
    "play": "choose one card or several of a rank, and then the pile",
    "swap": "choose the three of your six cards that will lie face up",
    "series": "continue the series, or pass",
    "follow": "follow up with another face-down card, or pass",
}


class IdiotView(View[Rules, Position, Move]):
    """The stock and the pile above, and a line for each seat."""

    def scene(self, rules: Rules, position: Position) -> Scene:
        shared = (
            hidden("stock", "stock", position.stock),
            _pile(rules, position),
            hidden("burnt", "burnt", position.burnt),
        )
        seats = (_seat(position, seat) for seat in range(len(position.players)))
        return Scene(areas=(Area(label="table", piles=shared), *seats), note="over" if position.over else "")

    def describe(self, move: Move) -> str:
        match move:
            case Swap():
                words = f"puts {' '.join(move.up) or 'nothing'} face up"
            case Play():
                words = f"plays {' '.join(move.cards) or 'no cards'}"
            case Chance():
                words = "tries the stock's top card"
            case PickUp():
                words = f"takes the pile and {move.card}" if move.card else "takes the pile"
            case Blind():
                words = f"turns face-down slot {move.slot}"
            case Follow():
                words = f"follows up from slot {move.slot}"
            case Pass():
                words = "stops"
        return f"seat {move.player} {words}"

    def attempts(self, rules: Rules, position: Position) -> Iterator[Attempt[Move]]:
        for seat in range(len(position.players)):
            moves = candidates(rules, position, seat) if seat == position.turn else ()
            for move in dict.fromkeys([*_single_cards(position, seat), *moves]):
                if position.phase != "swap" or seat != position.turn or isinstance(move, Swap):
                    yield from _gestures(position, move)

    def prompt(self, rules: Rules, position: Position) -> str:
        return f"seat {position.turn}: {_PROMPTS[position.phase]}"


def _pile(rules: Rules, position: Position) -> Pile:
    """The effective top is shown with any see-through cards, and with its equals, since four of them burn."""
    pile, top = position.pile, effective_top(rules.effects, position.pile)

    def matters(index: int) -> bool:
        return top is None or pile[index].rank == top.rank or rules.effects.of(pile[index]) == "see-through"

    return Pile(key="pile", label="pile", cards=pile, shown=frozenset(takewhile(matters, reversed(range(len(pile))))))


def _seat(position: Position, seat: int) -> Area:
    player = position.players[seat]
    piles = (
        all_shown(f"{seat}.hand", "hand", player.hand),
        all_shown(f"{seat}.up", "up", player.up),
        *(hidden(f"{seat}.down.{slot}", "down", [card] if card else []) for slot, card in enumerate(player.down)),
    )
    return Area(label=f"seat {seat}", seat=seat, piles=piles, note=_standing(position, seat))


def _standing(position: Position, seat: int) -> str:
    if seat in position.out:
        return "out first" if seat == position.out[0] else "out"
    if position.over:
        return "the Idiot"
    if seat == position.chaser:
        return "may still follow up"
    return _DOING[position.phase] if seat == position.turn else ""


def _single_cards(position: Position, seat: int) -> Iterator[Move]:
    """Any one card of a seat's, put on the pile."""
    player = position.players[seat]
    yield from (Play(player=seat, cards=(card,)) for card in player.hand + player.up)
    following = seat == position.chaser or (seat == position.turn and position.phase == "follow")
    yield from ((Follow if following else Blind)(player=seat, slot=slot) for slot in range(len(player.down)))


def _gestures(position: Position, move: Move) -> Iterator[Attempt[Move]]:
    player, piles = position.players[move.player], _seat(position, move.player).piles
    places = {card: (pile.key, index) for pile in piles for index, card in enumerate(pile.cards)}
    match move:
        case Play():
            yield Attempt(move=move, cards=tuple(places[card] for card in move.cards), target="pile")
        case Blind() | Follow():
            if (card := player.down[move.slot]) and move in _single_cards(position, move.player):
                yield Attempt(move=move, cards=(places[card],), target="pile")
        case Swap():
            yield Attempt(move=move, cards=tuple(places[card] for card in move.up))
            if move.up == player.up:
                yield Attempt(move=move, label="Keep these")
        case _:
            yield Attempt(move=move)


VIEW = IdiotView()
